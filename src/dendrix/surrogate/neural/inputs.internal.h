#pragma once

#include <string>
#include <vector>

#include "dendrix/surrogate/surrogate.h"

namespace dendrix::neural {

// Throws Error if the field is absent, on another grid, or not finite.
const Field& checked_field(const Problem& problem, const Run& run, const std::string& name,
                           int step);

// The steps from the last snapshot to the target at which the run has the field to predict,
// ascending.
std::vector<int> known_steps(const Problem& problem, const Run& run);

bool has_half_turn(const Grid& grid, const Symmetry& symmetry);

// What is measured once from the training runs, and stored with the weights.
struct Survey {
  struct Scale {
    float mean = 0;
    float deviation = 1;
    float operator()(float value) const { return (value - mean) / deviation; }
  };

  std::vector<Scale> scales;  // of each field, over the snapshots
  bool half_turn = false;     // every run has that symmetry
  int first_step = 0;         // the earliest of any run's known_steps

  static Survey of(const Problem& problem, Runs runs);
  static Survey from_value(const Value& value);
  Value to_value() const;
};

// The parameters that vary, each with mean 0 and deviation 1 over its range.
std::vector<float> scaled_parameters(const ParameterSpace& space, const Point& point);

// The same on a logarithmic scale, where a range is positive: products of parameters become sums.
std::vector<float> scaled_logarithms(const ParameterSpace& space, const Point& point);

}  // namespace dendrix::neural
