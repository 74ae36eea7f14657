find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(dendrix_cli ${sources})
target_include_directories(dendrix_cli PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(dendrix_cli PRIVATE dendrix CLI11::CLI11 fmt::fmt)
set_target_properties(dendrix_cli PROPERTIES OUTPUT_NAME dendrix)
target_compile_options(dendrix_cli PRIVATE -Og)  # nothing here is hot, and it compiles sooner
