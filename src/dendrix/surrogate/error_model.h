#pragma once

#include <array>
#include <span>

#include "dendrix/surrogate/surrogate.h"

namespace dendrix {

// A cell's expected squared error, for any kind of model: a sum of signs of doubt, with weights
// that fit the errors on held-out runs. The signs are the model's own variance, how undecided its φ
// is, how close the interface is, and a constant. A model with a good spread keeps it, scaled; one
// with a poor spread, or none, still gets an honest one.
class ErrorModel {
 public:
  using Signs = std::array<double, 4>;

  // Sums over some cells of a run, divided by the number of all its cells.
  struct Tally {
    Signs signs{};
    double squared_error = 0;
  };
  // Of the cells from the deep liquid to the deep solid.
  using Tallies = std::array<Tally, 8>;

  static Tallies tally(const Prediction& prediction, const Field& truth, Boundary boundary);

  // Takes the model's own spread as it is.
  ErrorModel() = default;
  explicit ErrorModel(std::span<const Tally> tallies);

  double mean_variance(const Tallies& run) const;
  Field spread(const Prediction& prediction, Boundary boundary) const;

  Value to_value() const { return Value::list_of(weights_); }
  static ErrorModel from_value(const Value& list);

 private:
  double variance(const Signs& signs) const;

  Signs weights_{1, 0, 0, 0};
};

}  // namespace dendrix
