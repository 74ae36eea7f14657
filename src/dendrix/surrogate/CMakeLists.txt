find_package(Eigen3 CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(xgboost CONFIG REQUIRED)

dendrix_layer(surrogate FOLDERS circuit front trees USES io quantum
              LIBRARIES Eigen3::Eigen hwy::hwy xgboost::xgboost TEST_LIBRARIES hwy::hwy)
set_source_files_properties(matrix.cc PROPERTIES COMPILE_DEFINITIONS
  "HWY_DISABLED_TARGETS=~(HWY_AVX2|HWY_SSE2|HWY_NEON_WITHOUT_AES|HWY_EMU128|HWY_SCALAR)")

add_subdirectory(neural)
