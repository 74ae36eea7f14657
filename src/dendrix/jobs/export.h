#pragma once

#include <string>

#include "dendrix/core/files.h"
#include "dendrix/core/value.h"

namespace dendrix {

struct ExportJob {
  Path folder;
  Path output;          // OpenQASM 3
  bool angles = false;  // the inputs are the encoding angles, not the features
  Path table;           // if not empty: a CSV of one run's cells, their features and predictions
  std::string run;      // for the table; by default the first that the model was scored on
};

// Writes the trained circuit of a `vqc` study. Returns its size and features.
Value export_circuit(const ExportJob& job);

}  // namespace dendrix
