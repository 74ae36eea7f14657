dendrix_layer(design USES core)
