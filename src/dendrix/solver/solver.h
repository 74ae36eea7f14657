#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "dendrix/core/progress.h"
#include "dendrix/data/run.h"
#include "dendrix/solver/options.h"

namespace dendrix {

// The one refinement that serves every point of a box whose lowest values are `lowest`: what
// `refine` says, or for "auto" what the thinnest interface needs.
int refinement_for(const SolverOptions& options, const Point& lowest);

// The fields at one step, on the options' grid. φ is 0 in the liquid and 1 in the solid.
struct Frame {
  int step = 0;
  AnyField phi;
  AnyField temperature;
};

// All that a run needs to go on exactly as if it had not stopped.
struct Checkpoint {
  SolverOptions options;
  Point point;
  int refine = 1;
  int step = 0;
  AnyField phase;        // 2φ − 1. Both fields are on the fine grid.
  AnyField temperature;  // the rise above the melt's first temperature
};

// How one point will be solved.
struct SolverPlan {
  Point point;  // with every parameter
  int refine = 1;
  int substeps = 1;
  RunTraits traits;
  std::vector<std::string> notes;  // worded alike for all points, so that each is shown once
  std::shared_ptr<const Checkpoint> start;  // null to start from the seeds

  int first_step() const { return start ? start->step : 0; }
};

// Gives missing parameters their defaults and checks the point, and that its run fits the limits
// and the memory. Cheap. Throws InputError.
SolverPlan plan_solution(const SolverOptions& options, const Point& point);

// The same, going on from a checkpoint. Steps keep counting from the first run's start. Refuses a
// checkpoint of another model, grid, boundary, dx, dt or refinement.
SolverPlan plan_restart(const SolverOptions& options, const Point& point,
                        std::shared_ptr<const Checkpoint> checkpoint);

// The same, starting at step 0 from fields on the options' grid in place of the seeds. Without a
// temperature, the melt starts as it does for seeds.
SolverPlan plan_from_fields(const SolverOptions& options, const Point& point, AnyField phi,
                            std::optional<AnyField> temperature);

// Called from worker threads, several at once for different plans; for one plan, in step order.
struct SolverSink {
  std::function<void(std::size_t plan, Frame)> frame;
  // A plan has ended. `failure` is empty, or says at which step it diverged; the others go on.
  std::function<void(std::size_t plan, const std::string& failure)> done;
  // Optional: called at each of `checkpoint_steps` (ascending), or with none at the last step.
  std::function<void(std::size_t plan, Checkpoint)> checkpoint = {};
  std::vector<int> checkpoint_steps = {};
};

// Solves each plan up to the last of `steps` (ascending, from its first step), and hands over a
// frame at each. Calls progress.advance with the reported steps done, of steps.back() −
// first_step() for each plan; the caller begins the task.
void solve(const SolverOptions& options, std::span<const SolverPlan> plans,
           std::span<const int> steps, const SolverSink& sink, Progress& progress);

// The vector instructions in use, such as "AVX2".
std::string instruction_set();

}  // namespace dendrix
