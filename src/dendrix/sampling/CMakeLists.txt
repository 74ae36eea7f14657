dendrix_layer(sampling USES core design surrogate)
