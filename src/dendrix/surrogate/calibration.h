#pragma once

#include <array>
#include <span>
#include <vector>

#include "dendrix/surrogate/error_model.h"
#include "dendrix/surrogate/interval_model.h"

namespace dendrix {

// A prediction as users see it.
struct Forecast {
  Prediction field;                                       // with its spread calibrated
  std::array<Interval, kShapeMeasureNames.size()> shape;  // by ShapeMeasure
  double expected_error = 0;                              // root mean square of φ's, over the grid
};

// What calibration needs of one held-out run, so that its fields need not be kept.
struct CalibrationSample {
  Shape truth{};
  Shape measured{};  // on the predicted field
  ErrorModel::Tallies tallies;
};

CalibrationSample calibration_sample(const Problem& problem, const Run& run, int step,
                                     const Prediction& prediction);

// Turns a model's own spread into one that matches its errors on held-out runs, and gives
// each shape measure an interval that widens with the expected error.
class Calibration {
 public:
  // Takes the model's own spread as it is, and gives intervals no width.
  Calibration();
  explicit Calibration(std::span<const CalibrationSample> samples);

  Forecast apply(const Problem& problem, const Run& run, Prediction prediction) const;

  Value to_value() const;
  static Calibration from_value(const Value& table);

 private:
  ErrorModel error_model_;
  std::vector<IntervalModel> intervals_;  // by ShapeMeasure
};

}  // namespace dendrix
