#include <fmt/format.h>

#include "dendrix/jobs/simulate_plan.internal.h"
#include "dendrix/study/settings.h"

namespace dendrix {
namespace {

constexpr int kMaxSnapshots = 100'000;
constexpr int kSeriesIntervals = 40;

// The first step, the multiples of `every` after it, and the last step.
std::vector<int> multiples(std::string_view option, int every, int first, int last) {
  if (every < 1 || (last - first) / every > kMaxSnapshots) {
    refuse(option, every, fmt::format("at least 1, and give at most {} steps", kMaxSnapshots));
  }
  std::vector<int> steps{first, last};
  for (int count = first / every + 1; count <= last / every; ++count)
    steps.push_back(count * every);
  return merge_steps({steps});
}

std::vector<int> even_series(int first, int last) {
  std::vector<int> steps;
  for (std::int64_t i = 0; i <= kSeriesIntervals; ++i) {
    steps.push_back(first + i * (last - first) / kSeriesIntervals);
  }
  return merge_steps({steps});
}

std::vector<int> requested_steps(const SimulateJob& job, int first, int last) {
  if (job.save.size() > kMaxSnapshots) {
    throw InputError(fmt::format("save has more than {} steps", kMaxSnapshots));
  }
  for (const int step : job.save) {
    if (step >= first && step <= last) continue;
    refuse("save", step,
           fmt::format("a step from {} to simulation.steps, which is {}", first, last));
  }
  if (job.save_every == 0) return merge_steps({job.save});
  return merge_steps({job.save, multiples("save-every", job.save_every, first, last)});
}

}  // namespace

void choose_steps(const SimulateJob& job, SimulationPlan& plan) {
  const int first = plan.runs.front().first_step();
  const int last = plan.options.steps;
  if (last < first) {
    refuse("simulation.steps", last,
           fmt::format("at least {}, the checkpoint's step: steps count from the first run's start",
                       first));
  }
  const std::vector<int> requested = requested_steps(job, first, last);
  const std::vector<int> series = requested.empty() ? even_series(first, last) : requested;
  const bool saves_series =
      !requested.empty() || (!job.output.empty() && is_time_series(job.output));
  plan.saved_steps = saves_series ? series : std::vector{last};
  if (job.measure_shapes || !job.shapes_file.empty()) plan.measured_steps = series;
  if (job.checkpoint.empty()) return;
  plan.checkpoint_steps = {last};
  if (job.checkpoint_every != 0 && last > first) {
    plan.checkpoint_steps = multiples("checkpoint-every", job.checkpoint_every, first, last);
    std::erase(plan.checkpoint_steps, first);
  }
}

}  // namespace dendrix
