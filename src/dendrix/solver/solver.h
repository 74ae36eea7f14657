#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "dendrix/core/keys.h"
#include "dendrix/core/progress.h"
#include "dendrix/data/run.h"

namespace dendrix {

enum class PhysicsModel { kKobayashi, kKarmaRappel };

inline constexpr int kMaxSteps = 1'000'000'000;

// The [simulation] table of the built-in solver, but for `save`, which the study reads.
struct SolverOptions {
  PhysicsModel model = PhysicsModel::kKobayashi;
  Domain domain{{100, 100}, Boundary::kPeriodic, 0.03};  // that fields are reported on
  double dt = 1e-4;
  int steps = 4000;
  int refine = 0;          // 0 is "auto"
  std::uint64_t seed = 1;  // of the noise: the study's seed, not a key of this table
  // The solver adds: scheme, precision, symmetry, device, noise, seeds.

  // Fills in the model's defaults and checks everything. Throws InputError.
  static SolverOptions from_value(const Value& table);
  Value to_value() const;  // every key; from_value gives the same options back
};

struct ParameterInfo {
  std::string name;
  double default_value;
  Bounds bounds;
  bool whole;
};

// The parameters of the model, in their usual order.
std::vector<ParameterInfo> parameters_of(const SolverOptions& options);

// The one refinement that serves every point of a box whose lowest values are `lowest`: what
// `refine` says, or for "auto" what the thinnest interface needs.
int refinement_for(const SolverOptions& options, const Point& lowest);

// How one point will be solved.
struct SolverPlan {
  Point point;  // with every parameter
  int refine = 1;
  int substeps = 1;
  RunTraits traits;
  std::vector<std::string> notes;  // worded alike for all points, so that each is shown once
};

// Gives missing parameters their defaults and checks the point, and that its run fits the limits
// and the memory. Cheap. Throws InputError.
SolverPlan plan_solution(const SolverOptions& options, const Point& point);

struct Frame {
  int step = 0;
  AnyField phi;
  AnyField temperature;
};

// Called from worker threads, several at once for different plans; for one plan, in step order.
struct SolverSink {
  std::function<void(std::size_t plan, Frame)> frame;
  // A plan has ended. `failure` is empty, or says at which step it diverged; the others go on.
  std::function<void(std::size_t plan, const std::string& failure)> done;
};

// Solves each plan up to the last of `steps` (ascending, from 0), and hands over a frame at each.
// Calls progress.advance with the reported steps done, of plans.size() × steps.back(); the caller
// begins the task.
void solve(const SolverOptions& options, std::span<const SolverPlan> plans,
           std::span<const int> steps, const SolverSink& sink, Progress& progress);

// The vector instructions in use, such as "AVX2".
std::string instruction_set();

}  // namespace dendrix
