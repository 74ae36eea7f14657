#pragma once

#include "dendrix/report/page.h"
#include "dendrix/study/model_file.h"

namespace dendrix {

// The sections of a study's report that need a model. `summary` is from summarise_study().
Section learning_section(const Study& study, const Value& summary);
Section examples_section(const Study& study, const ModelRecord& record);
Section browsing_section(const Study& study, const ModelRecord& record);
Section errors_section(const Value& summary);
Section calibration_section(const ModelRecord& record, const Value& summary);

}  // namespace dendrix
