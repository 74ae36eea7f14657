#pragma once

#include <string>
#include <vector>

#include "dendrix/core/files.h"
#include "dendrix/core/progress.h"
#include "dendrix/core/value.h"

namespace dendrix {

struct ReproduceJob {
  std::string paper;  // "adaptive" or "quantum"
  Path folder;
  bool quick = false;               // every kind of experiment, at a small size
  std::vector<std::string> models;  // by default, all of the paper's
  Value::Table overrides;           // for every study
};

// Reruns a paper's experiments, and writes results.csv and report.html in the folder. Run again, it
// goes on from the results that are there. Returns "results", "table" and "report".
Value reproduce(const ReproduceJob& job, Progress& progress);

}  // namespace dendrix
