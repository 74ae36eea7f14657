#include "dendrix/study/next_points.h"

#include <algorithm>
#include <map>

#include "dendrix/core/random.h"

namespace dendrix {
namespace {

Visit::State visit_state(const Study& study, const Entry& entry) {
  if (entry.is_test()) return Visit::State::kReserved;
  const RunState state = study.state(entry);
  if (state == RunState::kMissing) return Visit::State::kPending;
  return state == RunState::kFinished ? Visit::State::kFinished : Visit::State::kFailed;
}

}  // namespace

std::vector<Point> next_points(const Study& study, const Scoring& held_out, int count,
                               Progress& progress) {
  const Settings& settings = study.settings();
  const std::vector<Entry>& entries = study.manifest().entries;
  if (entries.empty()) {
    const int possible = std::min<double>(count, distinct_points(settings.space));
    return make_design(settings.space, possible, settings.sampling.design, settings.seed, progress);
  }
  std::map<std::string_view, RunScore> scores;
  for (std::size_t index = 0; index < held_out.runs.size(); ++index) {
    scores[held_out.runs[index]] = held_out.assessments[index].model;
  }
  std::vector<Visit> visits;
  for (const Entry& entry : entries) {
    visits.push_back({entry.point, visit_state(study, entry), {}});
    if (scores.contains(entry.name)) visits.back().held_out = scores[entry.name];
  }
  const auto trained = std::ranges::count(entries, false, &Entry::is_test);
  return propose(settings.sampling.strategy, settings.space, visits, count,
                 Random(settings.seed, "round", trained).bits(), progress);
}

std::vector<Point> next_test_points(const Study& study) {
  const Settings& settings = study.settings();
  const int present = study.test_entries().size();
  if (present == settings.sampling.test) return {};
  std::vector<Point> taken(study.manifest().entries.size());
  std::ranges::transform(study.manifest().entries, taken.begin(), &Entry::point);
  return fresh_points(settings.space, settings.sampling.test - present, taken,
                      Random(settings.seed, "test", present).bits());
}

}  // namespace dendrix
