find_package(hwy REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

dendrix_layer(solver FOLDERS cpu USES data LIBRARIES hwy::hwy OpenMP::OpenMP_CXX
              TEST_LIBRARIES hwy::hwy)
# The physics is written with plain operators, which the compiler must be free to fuse.
set_source_files_properties(cpu/kernels.cc PROPERTIES COMPILE_OPTIONS
                                                      "-ffp-contract=fast;-fno-trapping-math")
add_subdirectory(cuda)
