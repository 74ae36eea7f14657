#include "dendrix/study/preflight.h"

#include <fmt/format.h>

#include "dendrix/study/training_runs.h"

namespace dendrix {
namespace {

// The solver's limits are all reached at corners, and its box has few of them.
void check_corners(const Settings& settings, const Simulator& simulator, Progress& progress) {
  const std::size_t dimensions = settings.space.dimensions();
  for (std::size_t corner = 0; corner < std::size_t{1} << dimensions; ++corner) {
    std::vector<double> unit(dimensions);
    for (std::size_t axis = 0; axis < dimensions; ++axis) unit[axis] = (corner >> axis) & 1;
    simulator.check(settings.space.from_unit(unit), progress);
  }
}

void check_box(const Study& study, const Simulator& simulator, Progress& progress) {
  const Settings& settings = study.settings();
  if (settings.space.dimensions() == 0) {
    throw InputError(
        "parameters: none of them varies, so there is nothing to learn. Give one a range, such as "
        "{ min = 1, max = 2 }, or a list of choices");
  }
  if (settings.steps() == 0)
    refuse("simulation.steps", 0, "at least 1, for there to be something to learn");
  if (study.manifest().entries.empty()) {
    const int possible =
        std::min<double>(settings.sampling.initial, distinct_points(settings.space));
    check_design(settings.space, possible, settings.sampling.design);
  }
  if (settings.solver() != nullptr) check_corners(settings, simulator, progress);
}

void check_disk(const Study& study, std::size_t steps) {
  const SamplingOptions& sampling = study.settings().sampling;
  const double wanted = (sampling.target_r2 ? sampling.initial : sampling.budget) + sampling.test;
  const double runs = std::min(wanted, distinct_points(study.settings().space)) -
                      (study.manifest().entries.size() -
                       study.with_state(study.manifest().entries, RunState::kMissing).size());
  const double bytes = runs * run_bytes(study.problem(), steps);
  const double available = std::filesystem::space(study.folder()).available;
  if (bytes <= available) return;
  throw InputError(fmt::format(
      "{} more runs (sampling.budget and sampling.test) of {} steps (surrogate.snapshots and "
      "simulation.save) need {:.3g} GB, and the disk of {} has {:.3g} GB free",
      runs, steps, bytes / 1e9, study.folder().string(), available / 1e9));
}

std::unique_ptr<Surrogate> try_surrogate(const Study& study, Progress& progress) {
  const SurrogateOptions& options = study.settings().surrogate;
  Problem problem = study.problem();
  if (problem.domain.grid.cells() == 0) problem.domain.grid = {32, 32};  // any, to try the options
  std::unique_ptr<Surrogate> surrogate = make_surrogate(options, problem);
  for (const std::string& key : options.ignored) {
    progress.note(fmt::format("{} has no effect on the {} model", key, options.model));
  }
  return surrogate;
}

}  // namespace

StudySteps check_study(const Study& study, const Simulator* simulator, Progress& progress) {
  const Settings& settings = study.settings();
  const std::unique_ptr<Surrogate> surrogate = try_surrogate(study, progress);
  read_ledger(study.folder() / study_files::kLedger);  // a damaged one would go unbilled
  StudySteps steps{steps_to_keep(settings, *surrogate), steps_to_train_on(settings, *surrogate)};
  std::size_t runs = study.with_state(study.training_entries(), RunState::kFinished).size();
  if (simulator != nullptr) {
    check_box(study, *simulator, progress);
    runs = std::max<std::size_t>(runs, settings.sampling.budget);
  } else if (runs < 2) {
    throw InputError(fmt::format(
        "a model needs two finished runs; the study has {}, and no simulation.command to make "
        "more. `dendrix import` brings in runs that were made elsewhere",
        runs));
  } else {
    steps.needed = merge_steps({settings.snapshots(), {settings.steps()}});
  }
  require_memory_to_train(study, runs, steps.trained.size());
  if (simulator != nullptr) check_disk(study, steps.needed.size());
  return steps;
}

}  // namespace dendrix
