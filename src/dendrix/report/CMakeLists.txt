find_package(Eigen3 REQUIRED)
find_package(inja REQUIRED)

dendrix_layer(report USES study LIBRARIES Eigen3::Eigen pantor::inja)

# The page's template, style and script become string constants of page.cc.
foreach(part html css js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.${part})
  file(READ page.${part} ${part})
endforeach()
file(CONFIGURE OUTPUT generated/page_parts.h @ONLY CONTENT [[
constexpr const char* kPageTemplate = R"part(@html@)part";
constexpr const char* kPageStyle = R"part(@css@)part";
constexpr const char* kPageScript = R"part(@js@)part";
]])
target_include_directories(dendrix_report SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
set_source_files_properties(page.cc PROPERTIES COMPILE_OPTIONS -Og)  # inja is slow to optimise
