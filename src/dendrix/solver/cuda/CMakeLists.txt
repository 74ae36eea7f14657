# Built only where there is an nvcc that accepts the C++ compiler.
if(NOT DEFINED ENV{CUDAHOSTCXX})  # check_language ignores CMAKE_CUDA_HOST_COMPILER
  set(ENV{CUDAHOSTCXX} ${CMAKE_CXX_COMPILER})
endif()
set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
  return()
endif()

include(kernels.cmake)
dendrix_module(cuda USES solver TEST_LIBRARIES cuda_checks)
dendrix_add_kernels(dendrix_module_cuda)
if(DENDRIX_DEVELOPER)
  add_subdirectory(checks)
endif()
