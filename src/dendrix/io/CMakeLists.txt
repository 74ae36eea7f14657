find_package(GIF REQUIRED)
find_package(HighFive REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_library(MATIO_LIBRARY matio REQUIRED)

dendrix_layer(io FOLDERS read write USES solver
              LIBRARIES GIF::GIF HighFive::HighFive PNG::PNG ZLIB::ZLIB ${MATIO_LIBRARY}
              TEST_LIBRARIES PNG::PNG)
add_subdirectory(vtk)
