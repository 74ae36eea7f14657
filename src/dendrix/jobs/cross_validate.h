#pragma once

#include <optional>
#include <string>

#include "dendrix/core/files.h"
#include "dendrix/core/progress.h"
#include "dendrix/core/value.h"

namespace dendrix {

struct CrossValidationJob {
  Path folder;
  // A number of folds; "runs" to leave out each run in turn; or "pairs" to train on two runs and
  // test on a third.
  Value scheme;
  std::optional<int> picks;  // of the pairs with their test run; 20 by default
  Value::Table overrides;    // to try another surrogate on the same runs
};

// Trains a new model for each split of the study's finished training runs, and scores it on both
// sides. Writes nothing. docs/quantum.md lists the keys of the result.
Value cross_validate(const CrossValidationJob& job, Progress& progress);

// That result, for a person to read.
std::string describe_cross_validation(const Value& result);

}  // namespace dendrix
