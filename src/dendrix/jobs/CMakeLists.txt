dendrix_layer(jobs FOLDERS papers USES report)
dendrix_embed(dendrix_jobs quantum_recipes.h
              kPaperTrees ${PROJECT_SOURCE_DIR}/examples/quantum-paper-xgboost.toml
              kPaperCircuit ${PROJECT_SOURCE_DIR}/examples/quantum-paper.toml
              kDefaultCircuit ${PROJECT_SOURCE_DIR}/examples/quantum.toml)
