cmake_minimum_required(VERSION 3.28)
project(dendrix VERSION 0.1.0 LANGUAGES C CXX)

option(DENDRIX_DEVELOPER "Build the tests and benchmarks, and make warnings errors" OFF)
option(DENDRIX_PYTHON "Build the Python package" ON)
option(DENDRIX_OPTIONAL_PARTS "Build the parts that load only when used, such as LibTorch's" ON)
set(DENDRIX_SANITIZE "" CACHE STRING "Build with a sanitizer: address or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-fno-math-errno>")

# Most of a small file's compile time goes to standard headers, so files are compiled in batches.
# Names in anonymous namespaces must therefore differ within a target.
option(CMAKE_UNITY_BUILD "Compile several files at once" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 10)
set(CMAKE_UNITY_BUILD_RELOCATABLE ON)
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)

find_package(fmt REQUIRED)
if(DENDRIX_DEVELOPER)
  set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
  find_package(GTest REQUIRED)
  enable_testing()
endif()

if(DENDRIX_SANITIZE)
  include(cmake/sanitize.cmake)
endif()
include(cmake/targets.cmake)

# Each layer may use only those before it.
set(DENDRIX_LAYERS core field design data quantum solver io surrogate sampling study report jobs)

add_library(dendrix INTERFACE)  # the whole library
foreach(layer IN LISTS DENDRIX_LAYERS)
  if(EXISTS ${PROJECT_SOURCE_DIR}/src/dendrix/${layer}/CMakeLists.txt)
    add_subdirectory(src/dendrix/${layer})
  endif()
endforeach()
add_subdirectory(src/cli)
if(DENDRIX_PYTHON)
  add_subdirectory(python)
endif()
include(cmake/install.cmake)
if(DENDRIX_DEVELOPER)
  add_subdirectory(bench)
  add_subdirectory(fuzz)
endif()
