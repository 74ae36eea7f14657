find_package(Eigen3 CONFIG REQUIRED)

dendrix_layer(surrogate FOLDERS circuit USES io quantum LIBRARIES Eigen3::Eigen)
