#include "dendrix/study/scoring.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "dendrix/io/picture.h"
#include "dendrix/study/training_runs.h"

namespace dendrix {
namespace {

constexpr std::size_t kExamplesToBrowse = 24;

std::vector<std::size_t> examples_to_browse(std::size_t runs) {
  std::vector<std::size_t> picked(std::min(kExamplesToBrowse, runs));
  for (std::size_t each = 0; each < picked.size(); ++each)
    picked[each] = each * runs / picked.size();
  return picked;
}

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
  std::ranges::copy(examples_to_browse(order.size()), std::back_inserter(picked));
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
  Scoring scoring{names_of(entries), std::vector<Assessment>(entries.size()), {}};
  std::map<std::size_t, Prediction> shown;
  for (const std::size_t index : examples_to_browse(entries.size())) shown[index] = {};
  const auto predict = [&](std::size_t first, std::size_t count, Progress& ticks) {
    const std::vector<Run> runs = study.load(entries.subspan(first, count), steps);
    const auto take = [&](std::size_t index, const Forecast& forecast) {
      scoring.assessments[first + index] = assess(problem, runs[index], forecast);
      if (shown.contains(first + index)) shown.at(first + index) = thumbnails(forecast);
    };
    model.forecast(pointers_to(runs), problem.target_step, take, ticks);
  };

  progress.begin("Scoring on fresh runs", entries.size());
  const std::size_t batch = batch_size(problem);
  for (std::size_t first = 0; first < entries.size(); first += batch) {
    predict(first, std::min(batch, entries.size() - first), progress);
  }
  Unreported unreported(progress);
  for (const std::size_t index : pick_examples(scoring.assessments)) {
    // Only now are the best and the worst known.
    if (shown.try_emplace(index).second) predict(index, 1, unreported);
    scoring.examples.push_back({entries[index].name, shown.at(index)});
  }
  return scoring;
}

std::vector<std::string> names_of(std::span<const Entry> entries) {
  std::vector<std::string> names(entries.size());
  std::ranges::transform(entries, names.begin(), &Entry::name);
  return names;
}

}  // namespace dendrix
