#include "dendrix/study/collector.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <map>

#include "dendrix/core/parallel.h"

namespace dendrix {
namespace {

// So many failures, with no success, mean that the study is set up wrongly.
constexpr std::size_t kTrialRuns = 8;

// None if the run is missing or damaged.
std::vector<int> stored_steps(const RunStore& store, const Entry& entry) {
  try {
    return store.state(entry.name) == RunState::kFinished ? store.steps(entry.name)
                                                          : std::vector<int>{};
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

Collector::Collector(Study& study, const Simulator* simulator, std::vector<int> steps,
                     Progress& progress)
    : study_(study), simulator_(simulator), steps_(std::move(steps)), progress_(progress) {}

void Collector::complete(std::span<const Entry> entries, const std::string& stage,
                         bool retry_failed) {
  std::vector<char> needed(entries.size());
  parallel_for(entries.size(), [&](std::size_t index) {
    progress_.throw_if_cancelled();
    needed[index] = static_cast<char>(needs_simulating(entries[index]));
  });
  if (simulator_ == nullptr) return;

  const bool on_trial = !study_.has_finished_runs();
  std::vector<Entry> wanted;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (needed[index] != 0) wanted.push_back(entries[index]);
  }
  if (retry_failed || on_trial) {
    std::ranges::move(study_.with_state(entries, RunState::kFailed), std::back_inserter(wanted));
  }
  if (!wanted.empty()) simulate(wanted, stage, on_trial);
  settle_grid(entries);
}

bool Collector::needs_simulating(const Entry& entry) const {
  const RunState state = study_.state(entry);
  if (state == RunState::kFailed) return false;
  std::string fault = fmt::format("run {} has no file", entry.name);
  try {
    if (state == RunState::kFinished) {
      const std::size_t wanted = steps_.size() * study_.settings().field_names().size();
      return study_.load(entry, steps_).fields.size() < wanted;
    }
  } catch (const Error& error) {
    fault = error.what();
  }
  if (simulator_ == nullptr) {
    study_.store().put(entry.name, {entry.point, {}, fault, {}});
    progress_.note(fault + ". It is left out until it is imported again");
  } else if (state == RunState::kFinished) {
    progress_.note(fault + ". It is simulated again");
  }
  return true;
}

void Collector::simulate(std::span<const Entry> entries, const std::string& stage,
                         bool on_trial) const {
  // A run that is simulated again keeps the steps that it had.
  std::map<std::vector<int>, std::vector<const Entry*>> by_steps;
  for (const Entry& entry : entries) {
    by_steps[merge_steps({steps_, stored_steps(study_.store(), entry)})].push_back(&entry);
  }
  StageMeter meter = study_.meter(stage);
  progress_.begin(entries.front().is_test() ? "Simulating test runs" : "Simulating",
                  entries.size());
  const Grid grid = study_.problem().domain.grid;
  const std::size_t trial = on_trial ? std::min(kTrialRuns, entries.size()) : 0;
  std::atomic<std::size_t> trial_failures = 0;
  std::atomic<bool> any_finished = false;
  for (const auto& [steps, group] : by_steps) {
    std::vector<RunRequest> requests;
    for (const Entry* entry : group) {
      requests.push_back({entry->point, study_.folder() / study_files::kWork / entry->name});
    }
    const auto keep = [&](std::size_t index, Run run) {
      const Entry& entry = *group[index];
      if (grid.cells() > 0) run.fail_unless_on(grid);
      const std::optional<std::string>& failure = run.failure;
      if (failure && !stored_steps(study_.store(), entry).empty()) {
        throw Error(
            fmt::format("run {} is kept as it was: simulating it again for the steps {} failed: {}",
                        entry.name, steps, *failure));
      }
      store(entry, run);
      meter.count(1);
      if (!failure) any_finished = true;
      if (failure && index < trial && ++trial_failures == trial && !any_finished) {
        throw Error(fmt::format("the first {} runs all failed. Run {} ({}): {}", trial, entry.name,
                                entry.point.describe(), *failure));
      }
      progress_.advance(1, {});
    };
    simulator_->run(requests, steps, keep, progress_);
  }
}

void Collector::store(const Entry& entry, const Run& run) const {
  study_.store().put(entry.name, run);
  if (run.failure) {
    progress_.note(fmt::format("run {} failed: {}", entry.name,
                               run.failure->substr(0, run.failure->find('\n'))));
  }
}

// Another solver's grid is that of the first good run in the study's order, which does not depend
// on which happened to end first.
void Collector::settle_grid(std::span<const Entry> entries) {
  if (study_.problem().domain.grid.cells() > 0) return;
  for (const Entry& entry : study_.with_state(entries, RunState::kFinished)) {
    Run run = study_.load(entry, std::span(steps_).last(1));
    const Grid grid = run.fields.begin()->second.grid();
    if (!study_.manifest().grid) study_.manifest().grid = grid;
    run.fail_unless_on(*study_.manifest().grid);
    if (run.failure) store(entry, run);
  }
  study_.save();
}

void require_steps(const Study& study, std::span<const int> steps) {
  for (const Entry& entry : study.training_entries()) {
    const std::vector<int> stored = stored_steps(study.store(), entry);
    if (stored.empty() || std::ranges::includes(stored, steps)) continue;
    throw InputError(fmt::format(
        "the study needs steps {} (surrogate.snapshots and the last), but run {} has only {}, and "
        "there is no solver to make more",
        steps, entry.name, stored));
  }
}

}  // namespace dendrix
