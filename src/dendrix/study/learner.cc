#include "dendrix/study/learner.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "dendrix/core/random.h"

namespace dendrix {

namespace {

CurvePoint curve_point(std::span<const Assessment> held_out) {
  const Value scores = summarise(held_out);
  return {static_cast<int>(held_out.size()), scores.at("r2").number(),
          scores.at("r2_persistence").number()};
}

}  // namespace

Learner::Learner(Study& study, Progress& progress, RunsByName at_hand)
    : study_(study),
      progress_(progress),
      model_(study.settings().surrogate, study.problem()),
      at_hand_(std::move(at_hand)) {
  record_.recipe = recipe_of(model_);
  if (has_model(study)) take_up_stored_model();
}

void Learner::take_up_stored_model() {
  try {
    ModelRecord stored = read_model_record(study_);
    if (!(stored.recipe == record_.recipe)) return;
    model_ = read_model(study_).model;
    record_ = std::move(stored);
    fitted_ = true;
  } catch (const Error&) {
    progress_.note(
        fmt::format("{} is damaged, so the model is trained again", study_files::kModel));
  }
}

const Scoring& Learner::validate() {
  entries_ = study_.with_state(study_.training_entries(), RunState::kFinished);
  if (entries_.size() < 2) {
    throw Error(fmt::format("a model needs two finished runs or more, and the study has {}",
                            entries_.size()));
  }
  if (names_of(entries_) != record_.held_out.runs) {
    std::ranges::move(load_training_runs(study_, std::span(entries_).subspan(runs_.size()),
                                         model_.surrogate(), std::exchange(at_hand_, {})),
                      std::back_inserter(runs_));
    StageMeter meter = study_.meter("validate");
    record_.held_out = score_held_out(model_, entries_, pointers_to(runs_), training("folds"));
    record_.test = {};
    fitted_ = false;
    meter.count(runs_.size());
  }
  const CurvePoint point = curve_point(record_.held_out.assessments);
  std::vector<CurvePoint>& curve = study_.manifest().curve;
  std::erase_if(curve, [&](const CurvePoint& old) { return old.runs >= point.runs; });
  curve.push_back(point);
  return record_.held_out;
}

void Learner::extend_curve_down() {
  std::vector<CurvePoint>& curve = study_.manifest().curve;
  const std::size_t half = entries_.size() / 2;
  if (!model_.surrogate().validates_quickly() || fitted_ || half < 4) return;
  if (4 * curve.front().runs <= 3 * curve.back().runs) return;
  const StageMeter meter = study_.meter("validate");
  Model smaller(model_.options(), model_.problem());
  const std::vector<const Run*> runs = pointers_to(std::span(runs_).first(half));
  curve.insert(curve.begin(), curve_point(smaller.validate(runs, training("half")).assessments));
}

void Learner::fit() {
  if (!fitted_) {
    const StageMeter meter = study_.meter("train");
    model_.fit(pointers_to(runs_), training("fit"));
    record_.details = model_.surrogate().details();
    write_model(study_, model_, record_);
    fitted_ = true;
  }
  std::filesystem::remove_all(study_.folder() / study_files::kCheckpoints);
}

void Learner::score() {
  const std::vector<Entry> test = study_.with_state(study_.test_entries(), RunState::kFinished);
  if (names_of(test) == record_.test.runs) return;
  runs_.clear();
  at_hand_.clear();
  StageMeter meter = study_.meter("score");
  record_.test = score_fresh(model_, study_, test, progress_);
  write_model(study_, model_, record_);
  meter.count(test.size());
}

Training Learner::training(const char* purpose) const {
  const std::uint64_t seed = study_.settings().seed;
  // Named by all that decides the training, so that no other one resumes from its checkpoints.
  const std::string identity =
      to_json(record_.recipe) + to_json(Value::list_of(names_of(entries_)));
  const Path folder = study_.folder() / study_files::kCheckpoints /
                      fmt::format("{}-{:016x}", purpose, Random(seed, identity).bits());
  std::filesystem::create_directories(folder);
  return {Random(seed, purpose, entries_.size()).bits(), progress_, folder};
}

}  // namespace dendrix
