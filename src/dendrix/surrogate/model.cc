#include "dendrix/surrogate/model.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include "dendrix/core/keys.h"
#include "dendrix/io/archive.h"

namespace dendrix {
namespace {

Keys keys_of(Problem& problem) {
  constexpr int kAny = std::numeric_limits<int>::max();
  Keys keys;
  keys.add(
      "parameters",
      [&](std::string_view, const Value& box) { problem.space = ParameterSpace::from_value(box); },
      [&] { return problem.space.to_value(); });
  Domain& domain = problem.domain;
  keys.whole("nx", domain.grid.nx, 0, kAny)
      .whole("ny", domain.grid.ny, 0, kAny)
      .whole("nz", domain.grid.nz, 0, kAny)
      .word("boundary", domain.boundary, kBoundaryNames)
      .number("dx", domain.dx)
      .texts("fields", problem.fields)
      .wholes("snapshots", problem.snapshots, 0, kAny)
      .whole("target_step", problem.target_step, 0, kAny);
  return keys;
}

// Those that the surrogate can predict, and every run has.
std::vector<int> steps_to_calibrate(const Surrogate& surrogate, const Problem& problem, Runs runs) {
  if (!surrogate.predicts_any_step()) return {problem.target_step};
  const std::string& phi = problem.fields.front();
  const int known = problem.snapshots.empty() ? 0 : problem.snapshots.back();
  std::vector<int> steps;
  for (const auto& [name, step] : std::views::keys(runs.front()->fields)) {
    if (name != phi || step <= known || step > problem.target_step) continue;
    if (std::ranges::all_of(runs, [&](const Run* run) { return run->has(phi, step); })) {
      steps.push_back(step);
    }
  }
  return steps;
}

}  // namespace

Value to_value(const Problem& problem) {
  Problem copy = problem;
  return keys_of(copy).write();
}

Problem problem_from_value(const Value& table) {
  Problem problem;
  keys_of(problem).read(table, "problem");
  return problem;
}

Model::Model(SurrogateOptions options, Problem problem)
    : options_(std::move(options)),
      problem_(std::move(problem)),
      surrogate_(make_surrogate(options_, problem_)),
      calibrations_{{problem_.target_step, {}}} {}

Validation Model::validate(Runs runs, const Training& training) {
  Validation validation{std::vector<Prediction>(runs.size()), std::vector<Assessment>(runs.size())};
  const std::vector<int> steps = steps_to_calibrate(*surrogate_, problem_, runs);
  std::map<int, std::vector<CalibrationSample>> samples;
  for (const int step : steps) samples[step].resize(runs.size());
  const auto take = [&](std::size_t index, int step, Prediction held_out) {
    samples.at(step)[index] = calibration_sample(problem_, *runs[index], step, held_out);
    if (step != problem_.target_step) return;
    validation.assessments[index] = dendrix::assess(problem_, *runs[index], held_out);
    validation.predictions[index] = std::move(held_out);
  };
  surrogate_->predict_held_out(runs, steps, training, take);
  calibrations_.clear();
  for (const int step : steps) calibrations_.emplace(step, samples.at(step));
  return validation;
}

Forecast Model::calibrate(const Run& run, Prediction prediction) const {
  return calibrations_.at(problem_.target_step).apply(problem_, run, std::move(prediction));
}

void Model::forecast(Runs runs, int step, const ForecastSink& sink, Progress& progress) const {
  const Calibration& calibration =
      calibrations_.lower_bound(std::min(step, problem_.target_step))->second;
  const auto forward = [&](std::size_t index, Prediction prediction) {
    sink(index, calibration.apply(problem_, *runs[index], std::move(prediction)));
  };
  surrogate_->predict(runs, step, forward, progress);
}

void Model::save(ArchiveWriter& archive) const {
  archive.write_value("options", options_.to_value());
  archive.write_value("problem", to_value(problem_));
  Value last = calibrations_.at(problem_.target_step).to_value();
  Value::List earlier;
  for (const auto& [step, calibration] : calibrations_) {
    if (step == problem_.target_step) continue;
    earlier.push_back(calibration.to_value());
    earlier.back()["step"] = step;
  }
  if (!earlier.empty()) last["earlier"] = earlier;
  archive.write_value("calibration", last);
  surrogate_->save(archive);
}

Model Model::load(const ArchiveReader& archive) {
  Model model(SurrogateOptions::from_value(archive.read_value("options")),
              problem_from_value(archive.read_value("problem")));
  const Value last = archive.read_value("calibration");
  model.calibrations_[model.problem_.target_step] = Calibration::from_value(last);
  if (const Value* earlier = last.find("earlier")) {
    for (const Value& each : earlier->list()) {
      model.calibrations_.emplace(each.at("step").whole(), Calibration::from_value(each));
    }
  }
  model.surrogate_->load(archive);
  return model;
}

}  // namespace dendrix
