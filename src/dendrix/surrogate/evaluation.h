#pragma once

#include <optional>
#include <span>
#include <vector>

#include "dendrix/surrogate/calibration.h"
#include "dendrix/surrogate/scores.h"

namespace dendrix {

// How a model did on one run that it never saw.
struct Assessment {
  RunScore model;
  RunScore persistence;
  // By ShapeMeasure: whether its interval held the truth. Empty for the held-out predictions that
  // the intervals were made from.
  std::vector<bool> covered;
  std::optional<RunScore> classical{};  // see Prediction::classical

  Value to_value() const;
  static Assessment from_value(const Value& table);
};

Assessment assess(const Problem& problem, const Run& run, const Prediction& prediction);
Assessment assess(const Problem& problem, const Run& run, const Forecast& forecast);

// The pooled scores of one run or more, beside those of persistence: "r2", "r2_persistence",
// "mse_by_zone", "coverage" and the rest that docs/studies.md lists.
Value summarise(std::span<const Assessment> assessments);

// Spearman's coefficient, with ties sharing a rank. None if either list is constant.
std::optional<double> rank_correlation(std::span<const double> a, std::span<const double> b);

}  // namespace dendrix
