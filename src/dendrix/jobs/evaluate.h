#pragma once

#include "dendrix/core/files.h"
#include "dendrix/core/progress.h"
#include "dendrix/core/value.h"

namespace dendrix {

// Scores the stored model anew on the study's test runs, and returns the study's summary. Without
// test runs, the scores are those of the training runs while they were held out.
Value evaluate_study(const Path& folder, Progress& progress);

}  // namespace dendrix
