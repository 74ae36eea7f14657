#pragma once

#include <span>

#include "dendrix/core/value.h"

namespace dendrix {

inline constexpr double kCoverage = 0.9;
// With fewer held-out runs, how errors vary with the doubt would be fitted to chance.
inline constexpr std::size_t kLeastRunsForFit = 20;

// How far one measure of a prediction may be off: a power of the doubt about that prediction, times
// the factor that covers kCoverage of the held-out runs (normalised conformal prediction).
class Margin {
 public:
  Margin() = default;
  // Of one held-out run or more: the size of its error, and a doubt that is not negative.
  Margin(std::span<const double> errors, std::span<const double> doubts);

  double at(double doubt) const;

  Value to_value() const;
  static Margin from_value(const Value& table);

 private:
  double floor_ = 1;  // is added to every doubt
  double power_ = 0;
  double factor_ = 0;
};

}  // namespace dendrix
