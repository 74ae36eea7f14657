# The CUDA stepper's checks and benchmark. This folder is also a project of its own, which needs only
# nvcc, its host compiler and CMake: see docs/cuda.md.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.20)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")
  project(dendrix_cuda LANGUAGES CXX)
  set(CMAKE_CXX_STANDARD 20)
  enable_testing()

  include(../kernels.cmake)
  file(GLOB sources CONFIGURE_DEPENDS ../*.cc)
  list(FILTER sources EXCLUDE REGEX "\\.test\\.cc$")
  add_library(dendrix_module_cuda SHARED ${sources} ../../equations.cc ../../layout.cc
                                         ../../sector.cc)
  target_include_directories(dendrix_module_cuda PUBLIC ../../../..)
  dendrix_add_kernels(dendrix_module_cuda)
endif()

add_library(cuda_checks STATIC emulator.cc samples.cc)
target_link_libraries(cuda_checks PUBLIC dendrix_module_cuda)

foreach(program check speed)
  add_executable(cuda_${program} ${program}.cc)
  target_link_libraries(cuda_${program} PRIVATE cuda_checks)
endforeach()
add_test(NAME cuda_check COMMAND cuda_check)
set_tests_properties(cuda_check PROPERTIES SKIP_RETURN_CODE 77)
