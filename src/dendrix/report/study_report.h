#pragma once

#include <optional>
#include <string>

#include "dendrix/study/model_file.h"

namespace dendrix {

// The HTML page of a study. Without a model, it shows what there is, and says what to do next.
std::string study_report(const Study& study, const std::optional<ModelRecord>& record);

}  // namespace dendrix
