#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dendrix/surrogate/calibration.h"

namespace dendrix {

// Saltelli's design in the unit cube, from a shifted Sobol sequence. Each of `base` blocks has
// dimensions + 2 points: A, then A with each coordinate in turn taken from B, then B.
std::vector<std::vector<double>> saltelli_design(std::size_t dimensions, std::size_t base,
                                                 std::uint64_t seed);

// The shares of an output's variance that are due to one input alone, and with all its
// interactions. The intervals are 90% bootstrap intervals.
struct SobolIndices {
  Interval first_order;
  Interval total;
};

// From the outputs at the design's points, by the estimators of Saltelli (2010) and Jansen (1999).
// Those of a constant output are 0.
std::vector<SobolIndices> sobol_indices(std::span<const double> outputs, std::size_t dimensions,
                                        int resamples, std::uint64_t seed);

}  // namespace dendrix
