find_package(HighFive REQUIRED)

dendrix_layer(io USES data LIBRARIES HighFive::HighFive)
