dendrix_layer(study USES solver sampling)
add_subdirectory(mpi)
