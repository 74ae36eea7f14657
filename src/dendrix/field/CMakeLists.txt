dendrix_layer(field USES core)
