#include "dendrix/surrogate/calibration.h"

#include <algorithm>
#include <cmath>

namespace dendrix {
namespace {

constexpr double kRoundOff = 1e-6;  // of a measure of fields in single precision

// Keeps to the values that the measure can have.
Interval interval_around(double best, double margin, std::size_t measure) {
  margin += kRoundOff * (measure == kSolidFraction ? 1 : best);
  Interval interval{std::max(best - margin, 0.0), best, best + margin};
  if (measure == kSolidFraction) interval.high = std::min(interval.high, 1.0);
  if (measure == kArmCount) interval = {std::ceil(interval.low), best, std::floor(interval.high)};
  return interval;
}

}  // namespace

CalibrationSample calibration_sample(const Problem& problem, const Run& run, int step,
                                     const Prediction& prediction) {
  const Field& truth = run.field(problem.fields.front(), step);
  CalibrationSample sample{{}, ErrorModel::tally(prediction, truth, problem.domain.boundary)};
  std::ranges::transform(measure_shape(truth, problem.domain, run.traits.origin),
                         measure_shape(prediction.mean, problem.domain, run.traits.origin),
                         sample.shape_error.begin(),
                         [](double real, double predicted) { return std::abs(real - predicted); });
  return sample;
}

Calibration::Calibration(std::span<const CalibrationSample> samples) {
  std::vector<ErrorModel::Tally> tallies;
  for (const CalibrationSample& sample : samples) {
    tallies.insert(tallies.end(), sample.tallies.begin(), sample.tallies.end());
  }
  error_model_ = ErrorModel(tallies);

  std::vector<double> expected(samples.size()), errors(samples.size());
  std::ranges::transform(samples, expected.begin(), [&](const CalibrationSample& sample) {
    return std::sqrt(error_model_.mean_variance(sample.tallies));
  });
  for (std::size_t measure = 0; measure < margins_.size(); ++measure) {
    std::ranges::transform(samples, errors.begin(), [&](const CalibrationSample& sample) {
      return sample.shape_error[measure];
    });
    margins_[measure] = Margin(errors, expected);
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
  const Shape best = measure_shape(forecast.field.mean, problem.domain, run.traits.origin);
  for (std::size_t measure = 0; measure < best.size(); ++measure) {
    forecast.shape[measure] =
        interval_around(best[measure], margins_[measure].at(forecast.expected_error), measure);
  }
  return forecast;
}

Value Calibration::to_value() const {
  Value table = Value::Table{{"variance_weights", error_model_.to_value()}};
  for (std::size_t measure = 0; measure < margins_.size(); ++measure) {
    table[kShapeMeasureNames[measure]] = margins_[measure].to_value();
  }
  return table;
}

Calibration Calibration::from_value(const Value& table) {
  Calibration calibration;
  calibration.error_model_ = ErrorModel::from_value(table.at("variance_weights"));
  for (std::size_t measure = 0; measure < calibration.margins_.size(); ++measure) {
    calibration.margins_[measure] = Margin::from_value(table.at(kShapeMeasureNames[measure]));
  }
  return calibration;
}

}  // namespace dendrix
