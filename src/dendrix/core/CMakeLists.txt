find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(tomlplusplus REQUIRED)

dendrix_layer(core LIBRARIES nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX
                             tomlplusplus::tomlplusplus ${CMAKE_DL_LIBS})
set_source_files_properties(version.cc PROPERTIES COMPILE_DEFINITIONS
                                                  DENDRIX_VERSION="${PROJECT_VERSION}")
