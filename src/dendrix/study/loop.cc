#include "dendrix/study/loop.h"

#include <fmt/format.h>

#include "dendrix/study/collector.h"
#include "dendrix/study/learner.h"
#include "dendrix/study/next_points.h"
#include "dendrix/study/preflight.h"

namespace dendrix {
namespace {

class Loop {
 public:
  Loop(Study& study, const Simulator* simulator, Progress& progress)
      : study_(study),
        sampling_(study.settings().sampling),
        can_simulate_(simulator != nullptr),
        progress_(progress),
        steps_(check_study(study, simulator, progress)),
        collector_(study, simulator, steps_.needed, progress) {}

  void read_runs() {
    checked_runs_ = collector_.check(study_.training_entries(), steps_.trained);
    collector_.check(study_.test_entries(), {});
  }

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
  Learner& learner() {
    return learner_ ? *learner_ : learner_.emplace(study_, progress_, std::move(checked_runs_));
  }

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
    const std::string score = fmt::format("held-out R² {:.4f} from {} runs", now.r2, now.runs);
    progress_.advance(0, score);
    const bool reached = sampling_.target_r2 && now.r2 >= *sampling_.target_r2;
    if (reached) progress_.note(score + " reaches sampling.target_r2");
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
  StudySteps steps_;
  Collector collector_;
  RunsByName checked_runs_;
  std::optional<Learner> learner_;
};

}  // namespace

void finish_study(Study& study, const Simulator* simulator, bool retry_failed, Progress& progress) {
  Loop loop(study, simulator, progress);
  loop.read_runs();
  try {
    loop.run(retry_failed);
  } catch (const InputError& error) {
    throw Error(error.what());  // no longer a refusal, since the study has been written to
  }
}

}  // namespace dendrix
