#include "dendrix/study/training_runs.h"

#include <fmt/format.h>

#include "dendrix/core/memory.h"
#include "dendrix/core/parallel.h"

namespace dendrix {
namespace {

double bytes_with_prediction(const Problem& problem, std::size_t steps) {
  return run_bytes(problem, steps) + 2.0 * sizeof(float) * problem.domain.grid.cells();
}

}  // namespace

std::vector<int> steps_to_keep(const Settings& settings, const Surrogate& surrogate) {
  if (settings.solver() == nullptr) return settings.kept_steps();
  return merge_steps({settings.kept_steps(), surrogate.extra_steps()});
}

std::vector<int> steps_to_train_on(const Settings& settings, const Surrogate& surrogate) {
  return surrogate.predicts_any_step() ? steps_to_keep(settings, surrogate)
                                       : merge_steps({settings.snapshots(), {settings.steps()}});
}

double run_bytes(const Problem& problem, std::size_t steps) {
  return 1.0 * sizeof(float) * problem.domain.grid.cells() * problem.fields.size() * steps;
}

void require_memory_to_train(const Study& study, std::size_t runs, std::size_t steps) {
  const Problem problem = study.problem();
  require_memory(
      bytes_with_prediction(problem, steps) * runs,
      fmt::format("training on {} runs (sampling.budget) of {} steps (surrogate.snapshots) "
                  "on a simulation.grid of {}",
                  runs, steps, problem.domain.grid.describe()));
}

std::size_t batch_size(const Problem& problem, double more_bytes) {
  const double bytes = bytes_with_prediction(problem, problem.snapshots.size() + 1) + more_bytes;
  const double affordable = std::max(1.0, memory_limit() / 4 / bytes);
  constexpr double kBatchBytes = 2e8;
  return std::min(affordable, std::max<double>(kBatchBytes / bytes, thread_count()));
}

std::vector<Run> load_training_runs(const Study& study, std::span<const Entry> entries,
                                    const Surrogate& surrogate, RunsByName at_hand) {
  const Settings& settings = study.settings();
  const std::vector<int> steps = steps_to_train_on(settings, surrogate);
  require_memory_to_train(study, entries.size(), steps.size());
  const std::string predicted = settings.field_names().front();
  std::vector<Run> runs(entries.size());
  parallel_for(runs.size(), [&](std::size_t index) {
    const auto found = at_hand.find(entries[index].name);
    runs[index] =
        found != at_hand.end() ? std::move(found->second) : study.load(entries[index], steps);
    for (const int step : settings.snapshots()) {
      if (runs[index].has(predicted, step)) continue;
      throw InputError(fmt::format(
          "surrogate.snapshots: the runs do not have step {}; `dendrix run` adds it", step));
    }
  });
  return runs;
}

}  // namespace dendrix
