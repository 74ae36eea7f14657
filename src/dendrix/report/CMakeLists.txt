find_package(Eigen3 REQUIRED)
find_package(inja REQUIRED)

dendrix_layer(report USES study LIBRARIES Eigen3::Eigen pantor::inja)
dendrix_embed(dendrix_report page_parts.h kPageTemplate page.html kPageStyle page.css
              kPageScript page.js)
set_source_files_properties(page.cc PROPERTIES COMPILE_OPTIONS -Og)  # inja is slow to optimise
