find_package(Eigen3 REQUIRED)

dendrix_layer(field USES core LIBRARIES Eigen3::Eigen)
