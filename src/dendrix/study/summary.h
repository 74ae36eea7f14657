#pragma once

#include <optional>
#include <string>

#include "dendrix/study/model_file.h"

namespace dendrix {

// A study's state and scores, as `--json` prints them (docs/studies.md lists the keys).
Value summarise_study(const Study& study, const std::optional<ModelRecord>& record);

// One row for each point: its parameters, how its run went, and its error if it was scored.
Value::List run_table(const Study& study, const ModelRecord& record);

// The true field of an example, as small as its prediction.
Field example_truth(const Study& study, const Example& example);

// A PNG of the best, median and worst predictions: truth, prediction, error and spread.
std::string prediction_picture(const Study& study, const ModelRecord& record);

}  // namespace dendrix
