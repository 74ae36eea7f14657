#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "dendrix/design/design.h"
#include "dendrix/sampling/sampler.h"
#include "dendrix/solver/solver.h"
#include "dendrix/study/external_options.h"
#include "dendrix/study/settings_source.h"
#include "dendrix/surrogate/options.h"

namespace dendrix {

struct SamplingOptions {
  DesignMethod design = DesignMethod::kAnneal;
  int initial = 70;
  int budget = 106;  // training runs in all, failed ones too
  Strategy strategy = Strategy::kAuto;
  int test = 50;
  std::optional<double> target_r2;  // on held-out training runs; reaching it ends the sampling
};

// What turns time into energy, and energy into CO₂. docs/cost.md has the sources of the defaults.
struct CostOptions {
  double watts_per_core = 4;
  double grams_per_kwh = 475;
};

// A study file, checked, with every default filled in.
struct Settings {
  std::uint64_t seed = 1;
  std::variant<SolverOptions, ExternalOptions> simulation;
  std::vector<int> save;  // ascending
  ParameterSpace space;   // of the built-in solver: with all its parameters
  SurrogateOptions surrogate;
  SamplingOptions sampling;
  CostOptions cost;

  // Throws InputError.
  static Settings from_value(const Value& document);
  // The same, for the jobs that ignore [surrogate].
  static Settings from_value_without_surrogate(Value document);
  Value to_value() const;

  // Each is null for a study of the other kind.
  const SolverOptions* solver() const { return std::get_if<SolverOptions>(&simulation); }
  const ExternalOptions* external() const { return std::get_if<ExternalOptions>(&simulation); }

  int steps() const;
  const std::vector<int>& snapshots() const { return *surrogate.snapshots; }
  std::vector<int> kept_steps() const;  // the snapshots, `save` and the last
  std::vector<std::string> field_names() const;

  // The built-in solver's options with the one refinement that the whole box takes.
  SolverOptions solver_for_box() const;

  // Gives each parameter that `given` lacks its fixed value, or else the model's default. Throws
  // InputError if there is none, or if a name is not known.
  Point complete(const Point& given) const;
};

// Removes the overrides that name a parameter, and returns them as a point: for `simulate` and
// `predict` they pick the point, and leave the study as it is.
Point take_point(Value::Table& overrides);

// The snapshots of a study that names none: 2/8, 3/8, 4/8 and 5/8 of the way.
std::vector<int> default_snapshots(int steps);

// The steps of all the lists, ascending, each once.
std::vector<int> merge_steps(std::initializer_list<std::vector<int>> lists);

}  // namespace dendrix
