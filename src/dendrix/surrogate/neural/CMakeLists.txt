# Found by their files: LibTorch's own CMake package asks for the headers of MKL and CUDA too.
find_path(TORCH_INCLUDE_DIR ATen/ATen.h)
if(NOT TORCH_INCLUDE_DIR)
  message(NOTICE "No LibTorch: building without the neural surrogates")
  return()
endif()
find_package(hwy CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

add_library(libtorch INTERFACE IMPORTED)
target_include_directories(libtorch INTERFACE ${TORCH_INCLUDE_DIR})
# No symbol comes from libtorch.so itself, but in a CUDA build it is what loads the CUDA kernels.
target_link_libraries(libtorch INTERFACE -Wl,--push-state,--no-as-needed)
foreach(name torch torch_cpu c10 mkl_intel_lp64)
  find_library(TORCH_${name}_LIBRARY ${name} REQUIRED)
  target_link_libraries(libtorch INTERFACE ${TORCH_${name}_LIBRARY})
endforeach()
target_link_libraries(libtorch INTERFACE -Wl,--pop-state OpenMP::OpenMP_CXX)

add_compile_definitions("HWY_DISABLED_TARGETS=~(HWY_AVX3|HWY_AVX2|HWY_SSE2|HWY_NEON_WITHOUT_AES|HWY_EMU128|HWY_SCALAR)")
dendrix_module(neural USES surrogate LIBRARIES libtorch hwy::hwy TEST_LIBRARIES libtorch hwy::hwy)

# Only the kernels gain from more, and LibTorch's headers are slow to optimise.
target_compile_options(dendrix_module_neural PRIVATE -O1)
set_source_files_properties(cnn_kernels.cc winograd.cc PROPERTIES COMPILE_OPTIONS -O3)
set_target_properties(dendrix_module_neural PROPERTIES UNITY_BUILD_BATCH_SIZE 0)  # parse them once
