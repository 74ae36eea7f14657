# Built only by `./dev fuzz`. Other builds have the target so that the linter knows its flags.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(dendrix_fuzz EXCLUDE_FROM_ALL ${sources})
target_include_directories(dendrix_fuzz PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(dendrix_fuzz PRIVATE dendrix fmt::fmt)
target_link_options(dendrix_fuzz PRIVATE -fsanitize=fuzzer)
# Only the library's branches should guide the search.
target_compile_options(dendrix_fuzz PRIVATE
  $<$<CXX_COMPILER_ID:Clang>:-O0 -fno-sanitize-coverage=inline-8bit-counters,pc-table>)
