#pragma once

#include "dendrix/study/simulator.h"
#include "dendrix/study/study.h"

namespace dendrix {

// Takes a study from wherever it stands to its end: design, simulate, validate and sample in rounds
// up to the budget, fit, and score on fresh runs. With no simulator, it learns from the runs that
// there are. Bad settings throw InputError before anything is written.
void finish_study(Study& study, const Simulator* simulator, bool retry_failed, Progress& progress);

}  // namespace dendrix
