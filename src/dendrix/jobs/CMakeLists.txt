dendrix_layer(jobs USES report)
