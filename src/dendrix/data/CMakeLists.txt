dendrix_layer(data USES field design)
