# The builds of `./dev sanitize` and `./dev fuzz`, which need Clang: see docs/testing.md.

if(DENDRIX_SANITIZE STREQUAL address)
  set(checks -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  # The counters that guide the fuzzers, without the calls that would slow the tests.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fsanitize-coverage=inline-8bit-counters,pc-table>")
else()
  set(checks -fsanitize=${DENDRIX_SANITIZE})
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${checks};-O1;-g1;-fno-omit-frame-pointer>")
add_link_options(${checks})
set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)  # the usual build and the linter answer for warnings

# The usual Python cannot import this build's package, not even to write its type stubs.
find_package(Python 3.12 REQUIRED COMPONENTS Interpreter Development.Embed)
add_executable(python tools/sanitized_python.cc)
target_link_libraries(python PRIVATE Python::Python)
target_link_options(python PRIVATE LINKER:--no-as-needed)  # the runtime wraps libstdc++ at the start
cmake_language(DEFER CALL set_target_properties dendrix_python PROPERTIES EXCLUDE_FROM_ALL ON)
