#pragma once

#include <optional>
#include <span>

#include "dendrix/field/shape.h"
#include "dendrix/surrogate/conformal.h"

namespace dendrix {

// Holds the true value nine times in ten.
struct Interval {
  double low = 0;
  double best = 0;
  double high = 0;
};

// What one shape measure of a predicted field says of the true field's, learnt from held-out runs.
class IntervalModel {
 public:
  struct Sample {
    double truth;
    double measured;  // on the predicted field; 0 if that lacks the feature
    double doubt;     // the expected error of that field
  };

  // Takes what is measured as exact.
  explicit IntervalModel(ShapeMeasure measure) : measure_(measure) {}
  // Of one run or more.
  IntervalModel(ShapeMeasure measure, std::span<const Sample> samples);

  Interval at(double measured, double doubt) const;

  Value to_value() const;
  static IntervalModel from_value(ShapeMeasure measure, const Value& table);

 private:
  double corrected(double measured, double doubt) const;
  Margin margin_of(std::span<const Sample> samples) const;

  ShapeMeasure measure_;
  double blur_ = 0;  // the logarithm of the truth over what is measured, for each unit of doubt
  Margin margin_;    // of all runs
  // Of those predicted to have the feature; none if no run was. Where most crystals have no side
  // branches, say, margin_ is 0.
  std::optional<Margin> margin_if_present_ = Margin();
};

}  // namespace dendrix
