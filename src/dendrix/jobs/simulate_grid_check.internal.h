#pragma once

#include "dendrix/jobs/simulate_plan.internal.h"

namespace dendrix {

// Solves the plan's finer runs up to `step`, and compares each with `phi`, what its run gave there.
// Returns a list with a table for each run.
Value check_grid(const SimulationPlan& plan, int step, std::span<const Field> phi,
                 Progress& progress);

}  // namespace dendrix
