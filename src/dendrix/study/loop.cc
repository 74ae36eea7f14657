#include "dendrix/study/loop.h"

#include <fmt/format.h>

#include "dendrix/core/memory.h"
#include "dendrix/study/collector.h"
#include "dendrix/study/learner.h"
#include "dendrix/study/next_points.h"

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

// Refuses what cannot work before any time is spent, and returns the steps that runs must have.
std::vector<int> check_study(const Study& study, const Simulator* simulator, Progress& progress) {
  const Settings& settings = study.settings();
  Problem problem = study.problem();
  if (problem.domain.grid.cells() == 0) problem.domain.grid = {32, 32};  // any, to try the options
  const std::unique_ptr<Surrogate> surrogate = make_surrogate(settings.surrogate, problem);
  for (const std::string& key : settings.surrogate.ignored) {
    progress.note(fmt::format("{} has no effect on the {} model", key, settings.surrogate.model));
  }
  read_ledger(study.folder() / study_files::kLedger);  // a damaged one would go unbilled
  if (simulator == nullptr) {
    const std::size_t runs = study.with_state(study.training_entries(), RunState::kFinished).size();
    if (runs < 2) {
      throw InputError(fmt::format(
          "a model needs two finished runs; the study has {}, and no simulation.command to make "
          "more. `dendrix import` brings in runs that were made elsewhere",
          runs));
    }
    std::vector<int> steps = merge_steps({settings.snapshots(), {settings.steps()}});
    require_steps(study, steps);
    return steps;
  }
  if (settings.space.dimensions() == 0) {
    throw InputError(
        "parameters: none of them varies, so there is nothing to learn. Give one a range, such as "
        "{ min = 1, max = 2 }, or a list of choices");
  }
  if (study.manifest().entries.empty()) {
    const int possible =
        std::min<double>(settings.sampling.initial, distinct_points(settings.space));
    check_design(settings.space, possible, settings.sampling.design);
  }
  if (settings.solver() != nullptr) check_corners(settings, *simulator, progress);
  const double fields = problem.fields.size() * (problem.snapshots.size() + 1) + 2;
  require_memory(fields * problem.domain.grid.cells() * sizeof(float) * settings.sampling.budget,
                 fmt::format("sampling.budget = {} on a simulation.grid of {}",
                             settings.sampling.budget, problem.domain.grid.describe()));
  return steps_to_keep(settings, *surrogate);
}

class Loop {
 public:
  Loop(Study& study, const Simulator* simulator, Progress& progress)
      : study_(study),
        sampling_(study.settings().sampling),
        can_simulate_(simulator != nullptr),
        progress_(progress),
        collector_(study, simulator, check_study(study, simulator, progress), progress) {}

  void run(bool retry_failed) {
    study_.save();
    if (can_simulate_) plan_design();
    collector_.complete(study_.training_entries(), "simulate", retry_failed);
    while (sample_round()) continue;
    collector_.complete(study_.test_entries(), "test", retry_failed);
    learner().validate();
    learner().extend_curve_down();
    study_.save();
    learner().fit();
    learner().score();
  }

 private:
  int spent() const { return study_.training_entries().size(); }

  // Made late, since another solver's grid is known only from its runs.
  Learner& learner() { return learner_ ? *learner_ : learner_.emplace(study_, progress_); }

  void plan_design() {
    if (spent() >= sampling_.initial && std::ssize(study_.test_entries()) == sampling_.test) return;
    const StageMeter meter = study_.meter("design");
    if (const int missing = sampling_.initial - spent(); missing > 0) {
      study_.add(Entry::Kind::kDesign, next_points(study_, {}, missing, progress_));
    }
    study_.add(Entry::Kind::kTest, next_test_points(study_));
    study_.save();
  }

  // Returns false once sampling has ended.
  bool sample_round() {
    if (!can_simulate_ || spent() >= sampling_.budget) return false;
    Scoring held_out;
    if (study_.with_state(study_.training_entries(), RunState::kFinished).size() >= 2) {
      held_out = learner().validate();
      if (learner().model().surrogate().keeps_weights()) learner().fit();
      if (target_is_reached()) return false;
    }
    const std::vector<Entry> added = plan_round(held_out);
    if (added.empty()) {
      progress_.note(fmt::format("the box has no more points to run, after {}", spent()));
      return false;
    }
    collector_.complete(added, "simulate", false);
    return true;
  }

  bool target_is_reached() const {
    const CurvePoint& now = study_.manifest().curve.back();
    const bool reached = sampling_.target_r2 && now.r2 >= *sampling_.target_r2;
    progress_.note(fmt::format("{} runs: held-out R² is {:.4f}{}", now.runs, now.r2,
                               reached ? ", which reaches sampling.target_r2" : ""));
    return reached;
  }

  std::vector<Entry> plan_round(const Scoring& held_out) {
    const StageMeter meter = study_.meter("sample");
    const int count = std::min(round_size(spent()), sampling_.budget - spent());
    std::vector<Entry> added =
        study_.add(Entry::Kind::kAdaptive, next_points(study_, held_out, count, progress_));
    study_.save();
    return added;
  }

  Study& study_;
  const SamplingOptions& sampling_;
  bool can_simulate_;
  Progress& progress_;
  Collector collector_;
  std::optional<Learner> learner_;
};

}  // namespace

void finish_study(Study& study, const Simulator* simulator, bool retry_failed, Progress& progress) {
  Loop(study, simulator, progress).run(retry_failed);
}

}  // namespace dendrix
