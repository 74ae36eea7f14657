#include "dendrix/study/collector.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "dendrix/core/parallel.h"

namespace dendrix {
namespace {

// So many failures, with no success, mean that the study is set up wrongly.
constexpr std::size_t kTrialRuns = 8;

// A solver that could not write its files has not failed at its point.
void check_disk_is_not_full(const Path& folder, const Entry& entry) {
  constexpr std::uintmax_t kNearlyNothing = 1'000'000;
  if (std::filesystem::space(folder).available >= kNearlyNothing) return;
  throw Error(
      fmt::format("run {} did not finish, and the disk of {} is full. Make room and run again",
                  entry.name, folder.string()));
}

}  // namespace

Collector::Collector(Study& study, const Simulator* simulator, std::vector<int> steps,
                     Progress& progress)
    : study_(study), simulator_(simulator), steps_(std::move(steps)), progress_(progress) {}

RunsByName Collector::check(std::span<const Entry> entries, std::span<const int> wanted_steps) {
  const std::vector<Entry> finished = study_.with_state(entries, RunState::kFinished);
  const std::vector<int> steps = merge_steps({steps_, {wanted_steps.begin(), wanted_steps.end()}});
  const std::string predicted = study_.settings().field_names().front();
  RunsByName sound;
  std::mutex mutex;
  progress_.begin("Reading runs", finished.size());
  parallel_for(finished.size(), [&](std::size_t index) {
    const Entry& entry = finished[index];
    Run run;
    std::string damage;
    try {
      run = study_.load(entry, steps);
    } catch (const DamagedRun& error) {
      damage = error.fault();
    }
    const bool whole =
        std::ranges::all_of(steps_, [&](int step) { return run.has(predicted, step); });
    if (!whole && damage.empty() && simulator_ == nullptr) {
      throw InputError(
          fmt::format("the study needs steps {} (surrogate.snapshots and the last), but run {} has "
                      "only {}, and "
                      "there is no solver to make more",
                      steps_, entry.name, study_.stored_steps(entry)));
    }
    std::erase_if(run.fields, [&](const auto& field) {
      return !std::ranges::binary_search(wanted_steps, field.first.second);
    });
    progress_.tick();
    const std::scoped_lock lock(mutex);
    if (whole) {
      sound[entry.name] = std::move(run);
    } else {
      faults_[entry.name] = damage;
    }
  });
  return sound;
}

void Collector::complete(std::span<const Entry> entries, const std::string& stage,
                         bool retry_failed) {
  const bool on_trial = !study_.has_finished_runs();
  std::vector<Entry> wanted;
  for (const Entry& entry : entries) {
    const auto fault = faults_.extract(entry.name);
    if (!fault && study_.state(entry) != RunState::kMissing) continue;
    if (simulator_ == nullptr) {
      give_up(entry, fault ? fault.mapped() : fmt::format("run {} has no file", entry.name));
    } else if (fault && !fault.mapped().empty()) {
      progress_.note(fault.mapped() + ". It is simulated again");
    }
    wanted.push_back(entry);
  }
  if (simulator_ == nullptr) return;
  if (retry_failed || on_trial) {
    std::ranges::move(study_.with_state(entries, RunState::kFailed), std::back_inserter(wanted));
  }
  if (!wanted.empty()) simulate(wanted, stage, on_trial);
  settle_grid(entries);
}

void Collector::give_up(const Entry& entry, const std::string& fault) const {
  study_.store().put(entry.name, {entry.point, {}, fault, {}});
  progress_.note(fault + ". It is left out until it is imported again");
}

void Collector::simulate(std::span<const Entry> entries, const std::string& stage,
                         bool on_trial) const {
  // A run that is simulated again keeps the steps that it had.
  std::map<std::vector<int>, std::vector<const Entry*>> by_steps;
  for (const Entry& entry : entries) {
    by_steps[merge_steps({steps_, study_.stored_steps(entry)})].push_back(&entry);
  }
  StageMeter meter = study_.meter(stage);
  progress_.begin(entries.front().is_test() ? "Simulating test runs" : "Simulating",
                  entries.size());
  const Grid grid = study_.domain().grid;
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
      if (failure) check_disk_is_not_full(study_.folder(), entry);
      if (failure && !study_.stored_steps(entry).empty()) {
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
  if (study_.domain().grid.cells() > 0) return;
  for (const Entry& entry : study_.with_state(entries, RunState::kFinished)) {
    Run run = study_.store().load(entry.name, std::span(steps_).last(1));
    const Grid grid = run.fields.begin()->second.grid();
    if (!study_.manifest().grid) study_.manifest().grid = grid;
    run.fail_unless_on(*study_.manifest().grid);
    if (run.failure) store(entry, run);
  }
  study_.save();
}

}  // namespace dendrix
