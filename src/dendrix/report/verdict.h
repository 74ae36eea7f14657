#pragma once

#include <string>
#include <vector>

#include "dendrix/study/model_file.h"

namespace dendrix {

// Plain sentences on a trained study. `summary` is from summarise_study().
std::string judge_accuracy(const Value& summary);
std::string judge_weakness(const Study& study, const ModelRecord& record);
std::string judge_more_runs(std::span<const CurvePoint> curve);

}  // namespace dendrix
