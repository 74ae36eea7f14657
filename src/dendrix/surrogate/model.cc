#include "dendrix/surrogate/model.h"

#include <limits>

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
      surrogate_(make_surrogate(options_, problem_)) {}

Validation Model::validate(Runs runs, const Training& training) {
  Validation validation{std::vector<Prediction>(runs.size()), std::vector<Assessment>(runs.size())};
  std::vector<CalibrationSample> samples(runs.size());
  surrogate_->predict_held_out(runs, training, [&](std::size_t index, Prediction held_out) {
    validation.assessments[index] = dendrix::assess(problem_, *runs[index], held_out);
    samples[index] = calibration_sample(problem_, *runs[index], held_out);
    validation.predictions[index] = std::move(held_out);
  });
  calibration_ = Calibration(samples);
  return validation;
}

void Model::forecast(Runs runs, int step, const ForecastSink& sink, Progress& progress) const {
  const auto forward = [&](std::size_t index, Prediction prediction) {
    sink(index, calibrate(*runs[index], std::move(prediction)));
  };
  surrogate_->predict(runs, step, forward, progress);
}

std::vector<Assessment> Model::assess(Runs runs, Progress& progress) const {
  std::vector<Assessment> assessments(runs.size());
  const auto compare = [&](std::size_t index, const Forecast& forecast) {
    assessments[index] = dendrix::assess(problem_, *runs[index], forecast);
  };
  forecast(runs, problem_.target_step, compare, progress);
  return assessments;
}

void Model::save(ArchiveWriter& archive) const {
  archive.write_value("options", options_.to_value());
  archive.write_value("problem", to_value(problem_));
  archive.write_value("calibration", calibration_.to_value());
  surrogate_->save(archive);
}

Model Model::load(const ArchiveReader& archive) {
  Model model(SurrogateOptions::from_value(archive.read_value("options")),
              problem_from_value(archive.read_value("problem")));
  model.calibration_ = Calibration::from_value(archive.read_value("calibration"));
  model.surrogate_->load(archive);
  return model;
}

}  // namespace dendrix
