#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "dendrix/core/value.h"
#include "dendrix/surrogate/surrogate.h"

namespace dendrix {

enum Zone : std::size_t { kLiquid, kInterface, kSolid };
inline constexpr std::array<std::string_view, 3> kZoneNames{"liquid", "interface", "solid"};

inline Zone zone_of(float phi) {
  if (phi <= 0.01F) return kLiquid;
  return phi >= 0.99F ? kSolid : kInterface;
}

// How one prediction compares with the truth, in a form that can be pooled over runs.
struct RunScore {
  std::array<double, 3> cells{};          // by zone of the truth
  std::array<double, 3> squared_error{};  // summed, by zone of the truth
  double truth_mean = 0;
  double truth_variance = 0;
  double overlap = 0;             // intersection over union of φ > ½; 1 if both are empty
  double interface_distance = 0;  // in cells
  double mean_squared_spread = 0;
  // Paper 1's measure: 0.1, 0.6 and 0.3 times the mean spread in the predicted zones.
  double uncertainty = 0;

  double mean_squared_error() const;
  Value to_value() const;
  static RunScore from_value(const Value& table);
};

RunScore score_run(const Field& truth, const Prediction& prediction, Boundary boundary);

struct Scores {
  double r2 = 0;  // over all cells. Of a constant truth: 1 if it is met, else 0
  double mean_squared_error = 0;
  std::array<std::optional<double>, 3> zone_error;  // mean squared; none for an empty zone
  double overlap = 0;                               // mean over runs
  double interface_distance = 0;                    // mean over runs

  Value to_value() const;
};

// Of one run or more.
Scores pool(std::span<const RunScore> runs);

}  // namespace dendrix
