#pragma once

#include <optional>
#include <string>

#include "dendrix/core/files.h"
#include "dendrix/core/progress.h"
#include "dendrix/core/value.h"

namespace dendrix {

struct SensitivityJob {
  Path folder;
  // "surrogate", "solver", or "auto": the study's model if it needs no snapshots, else the solver.
  std::string source = "auto";
  std::optional<int> samples;  // each costs two more runs than there are parameters that vary
  Path output;                 // a CSV table; empty for none
};

// Which parameters matter to each shape measure. Returns "source", "samples", "evaluations" and
// "indices": by measure and parameter, "first_order" and "total", each as low, best and high.
Value analyse_sensitivity(const SensitivityJob& job, Progress& progress);

}  // namespace dendrix
