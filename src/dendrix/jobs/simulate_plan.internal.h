#pragma once

#include "dendrix/jobs/simulate.h"
#include "dendrix/solver/solver.h"

namespace dendrix {

// A job, checked and with its files read.
struct SimulationPlan {
  SolverOptions options;
  std::vector<SolverPlan> runs;
  std::vector<SolverPlan> finer_runs;  // for the grid check

  // Each is ascending, and may be empty.
  std::vector<int> saved_steps;
  std::vector<int> measured_steps;
  std::vector<int> checkpoint_steps;
};

// Throws InputError.
SimulationPlan plan_simulation(const SimulateJob& job, Progress& progress);

// Fills in the three lists of steps.
void choose_steps(const SimulateJob& job, SimulationPlan& plan);

// Solves, and stops all the runs with an Error if one diverges.
void solve_all(std::string_view task, const SolverOptions& options,
               std::span<const SolverPlan> runs, std::span<const int> steps, SolverSink sink,
               Progress& progress);

}  // namespace dendrix
