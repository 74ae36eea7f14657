#include "dendrix/study/scoring.h"

#include <algorithm>
#include <numeric>

#include "dendrix/io/picture.h"
#include "dendrix/study/training_runs.h"

namespace dendrix {
namespace {

constexpr std::size_t kExamplesToBrowse = 24;

std::vector<std::size_t> pick_examples(std::span<const Assessment> assessments) {
  std::vector<std::size_t> order(assessments.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(
      order, {}, [&](std::size_t index) { return assessments[index].model.mean_squared_error(); });
  // A seed that melted is predicted perfectly, and shows nothing.
  const auto best = std::ranges::find_if(
      order, [&](std::size_t index) { return assessments[index].model.cells[kSolid] > 0; });
  const auto first = best == order.end() ? order.begin() : best;
  std::vector<std::size_t> picked{*first, first[(order.end() - first) / 2], order.back()};
  const std::size_t more = std::min(kExamplesToBrowse, order.size());
  for (std::size_t each = 0; each < more; ++each) picked.push_back(each * order.size() / more);
  return picked;
}

Prediction thumbnails(const Forecast& forecast) {
  return {thumbnail(forecast.field.mean), thumbnail(forecast.field.spread)};
}

}  // namespace

Scoring score_held_out(Model& model, std::span<const Entry> entries, Runs runs,
                       const Training& training) {
  const Validation validation = model.validate(runs, training);
  Scoring scoring{names_of(entries), validation.assessments, {}};
  for (const std::size_t index : pick_examples(scoring.assessments)) {
    scoring.examples.push_back(
        {entries[index].name,
         thumbnails(model.calibrate(*runs[index], validation.predictions[index]))});
  }
  return scoring;
}

Scoring score_fresh(const Model& model, const Study& study, std::span<const Entry> entries,
                    Progress& progress) {
  if (entries.empty()) return {};
  const Problem& problem = model.problem();
  const std::vector<int> steps = merge_steps({problem.snapshots, {problem.target_step}});
  Scoring scoring{names_of(entries), {}, {}};
  progress.begin("Scoring on fresh runs", entries.size());
  const std::size_t batch = batch_size(problem);
  for (std::size_t first = 0; first < entries.size(); first += batch) {
    const std::size_t count = std::min(batch, entries.size() - first);
    const std::vector<Run> runs = study.load(entries.subspan(first, count), steps);
    std::ranges::move(model.assess(pointers_to(runs), progress),
                      std::back_inserter(scoring.assessments));
  }

  std::vector<Run> shown;
  for (const std::size_t index : pick_examples(scoring.assessments)) {
    shown.push_back(study.load(entries[index], problem.snapshots));
    scoring.examples.push_back({entries[index].name, {}});
  }
  const auto keep = [&](std::size_t index, const Forecast& forecast) {
    scoring.examples[index].prediction = thumbnails(forecast);
  };
  Unreported unreported(progress);
  model.forecast(pointers_to(shown), problem.target_step, keep, unreported);
  return scoring;
}

std::vector<std::string> names_of(std::span<const Entry> entries) {
  std::vector<std::string> names(entries.size());
  std::ranges::transform(entries, names.begin(), &Entry::name);
  return names;
}

}  // namespace dendrix
