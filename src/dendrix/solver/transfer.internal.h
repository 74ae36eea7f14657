#pragma once

// Between fields on the whole grid and a stepper's arrays.

#include "dendrix/solver/solver.h"
#include "dendrix/solver/stepper.internal.h"

namespace dendrix {

// Sets every node of the sector's box, from the plan's checkpoint or else from the seeds.
template <class Scalar>
void fill_start(const SolverOptions& options, const SolverPlan& plan, const Sector& sector,
                const State<Scalar>& state);

// Every `stride`th node of the whole fine grid, which makes `grid`.
template <class Scalar>
BasicField<Scalar> unfold(const Scalar* values, const Layout& layout, const Sector& sector,
                          const Grid& grid, int stride);

}  // namespace dendrix
