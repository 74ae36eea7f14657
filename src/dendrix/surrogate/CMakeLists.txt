dendrix_layer(surrogate USES io)
