#include "dendrix/surrogate/calibration.h"

#include <algorithm>
#include <cmath>

namespace dendrix {

CalibrationSample calibration_sample(const Problem& problem, const Run& run,
                                     const Prediction& prediction) {
  const Field& truth = problem.truth(run);
  const Shape real = measure_shape(truth, problem.domain, run.traits.origin);
  const Shape predicted = measure_shape(prediction.mean, problem.domain, run.traits.origin);
  CalibrationSample sample;
  for (std::size_t i = 0; i < real.size(); ++i) sample.shape_error[i] = real[i] - predicted[i];
  for (std::size_t cell = 0; cell < truth.size(); ++cell) {
    sample.squared_error += std::pow(truth[cell] - prediction.mean[cell], 2);
    sample.squared_spread += std::pow(prediction.spread[cell], 2);
  }
  return sample;
}

Calibration::Calibration(std::span<const CalibrationSample> samples) {
  double error = 0, spread = 0;
  for (const CalibrationSample& sample : samples) {
    error += sample.squared_error;
    spread += sample.squared_spread;
  }
  if (spread > 0) spread_scale_ = std::sqrt(error / spread);
  const auto rank = std::min<std::size_t>(std::ceil(0.9 * (samples.size() + 1)), samples.size());
  for (std::size_t measure = 0; measure < half_width_.size(); ++measure) {
    std::vector<double> errors;
    for (const auto& sample : samples) errors.push_back(std::abs(sample.shape_error[measure]));
    std::ranges::sort(errors);
    half_width_[measure] = errors[rank - 1];
  }
}

Forecast Calibration::apply(const Problem& problem, const Run& run, Prediction prediction) const {
  Forecast forecast{std::move(prediction), {}, 0};
  for (float& spread : forecast.field.spread) {
    spread *= spread_scale_;
    forecast.expected_error += spread * spread;
  }
  forecast.expected_error = std::sqrt(forecast.expected_error / forecast.field.spread.size());
  const Shape best = measure_shape(forecast.field.mean, problem.domain, run.traits.origin);
  for (std::size_t i = 0; i < best.size(); ++i) {
    forecast.shape[i] = {std::max(0.0, best[i] - half_width_[i]), best[i],
                         best[i] + half_width_[i]};
  }
  return forecast;
}

Value Calibration::to_value() const {
  return Value::Table{{"spread_scale", spread_scale_}, {"half_width", Value::list_of(half_width_)}};
}

Calibration Calibration::from_value(const Value& table) {
  Calibration calibration;
  calibration.spread_scale_ = table.at("spread_scale").number();
  for (std::size_t i = 0; i < calibration.half_width_.size(); ++i) {
    calibration.half_width_[i] = table.at("half_width").list().at(i).number();
  }
  return calibration;
}

}  // namespace dendrix
