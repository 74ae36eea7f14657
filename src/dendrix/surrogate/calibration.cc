#include "dendrix/surrogate/calibration.h"

#include <algorithm>
#include <cmath>

namespace dendrix {

CalibrationSample calibration_sample(const Problem& problem, const Run& run, int step,
                                     const Prediction& prediction) {
  const Field& truth = run.field(problem.fields.front(), step);
  return {measure_shape(truth, problem.domain, run.traits.origin),
          measure_shape(prediction.mean, problem.domain, run.traits.origin),
          ErrorModel::tally(prediction, truth, problem.domain.boundary)};
}

Calibration::Calibration() {
  for (std::size_t measure = 0; measure < kShapeMeasureNames.size(); ++measure) {
    intervals_.emplace_back(ShapeMeasure{measure});
  }
}

Calibration::Calibration(std::span<const CalibrationSample> samples) {
  std::vector<ErrorModel::Tally> tallies;
  for (const CalibrationSample& sample : samples) {
    tallies.insert(tallies.end(), sample.tallies.begin(), sample.tallies.end());
  }
  error_model_ = ErrorModel(tallies);

  for (std::size_t measure = 0; measure < kShapeMeasureNames.size(); ++measure) {
    std::vector<IntervalModel::Sample> pairs(samples.size());
    std::ranges::transform(samples, pairs.begin(), [&](const CalibrationSample& sample) {
      return IntervalModel::Sample{sample.truth[measure], sample.measured[measure],
                                   std::sqrt(error_model_.mean_variance(sample.tallies))};
    });
    intervals_.emplace_back(ShapeMeasure{measure}, pairs);
  }
}

Forecast Calibration::apply(const Problem& problem, const Run& run, Prediction prediction) const {
  prediction.spread = error_model_.spread(prediction, problem.domain.boundary);
  // The blur behind the spread rounds differently along each axis.
  const std::vector<std::uint32_t> first =
      representatives(problem.domain.grid, run.traits.symmetry);
  double squares = 0;
  for (std::size_t cell = 0; cell < first.size(); ++cell) {
    if (prediction.mean[cell] == prediction.mean[first[cell]]) {
      prediction.spread[cell] = prediction.spread[first[cell]];
    }
    squares += prediction.spread[cell] * prediction.spread[cell];
  }

  Forecast forecast{std::move(prediction), {}, std::sqrt(squares / first.size())};
  const Shape measured = measure_shape(forecast.field.mean, problem.domain, run.traits.origin);
  for (std::size_t measure = 0; measure < measured.size(); ++measure) {
    forecast.shape[measure] = intervals_[measure].at(measured[measure], forecast.expected_error);
  }
  return forecast;
}

Value Calibration::to_value() const {
  Value table = Value::Table{{"variance_weights", error_model_.to_value()}};
  for (std::size_t measure = 0; measure < intervals_.size(); ++measure) {
    table[kShapeMeasureNames[measure]] = intervals_[measure].to_value();
  }
  return table;
}

Calibration Calibration::from_value(const Value& table) {
  Calibration calibration;
  calibration.error_model_ = ErrorModel::from_value(table.at("variance_weights"));
  for (std::size_t measure = 0; measure < calibration.intervals_.size(); ++measure) {
    calibration.intervals_[measure] =
        IntervalModel::from_value(ShapeMeasure{measure}, table.at(kShapeMeasureNames[measure]));
  }
  return calibration;
}

}  // namespace dendrix
