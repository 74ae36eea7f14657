dendrix_layer(study USES solver sampling)
