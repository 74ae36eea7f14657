# How the kernels are compiled, in dendrix and in the stand-alone checks.

# Code for the H100, and PTX that the driver compiles for any card from Turing on.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES 90-real 75-virtual CACHE STRING "CUDA architectures")
endif()
set(CMAKE_CUDA_STANDARD 17)
enable_language(CUDA)

# Fast math flushes denormals, as the CPU solver does, and leaves division and roots good to two
# units in the last place. It changes nothing in double precision.
function(dendrix_add_kernels target)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/kernels.cu)
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--use_fast_math>)
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
endfunction()
