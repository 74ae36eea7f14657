dendrix_layer(jobs USES study)
