#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "dendrix/design/parameter_space.h"

namespace dendrix {

// For each point, the differences between what it grows and what is wanted.
using Residuals = std::function<std::vector<std::vector<double>>(std::span<const Point>)>;

// A point, and how far it is from what is wanted.
struct Trial {
  Point point;
  std::vector<double> residual;

  double misfit() const;  // root mean square
};

std::vector<Trial> try_points(const Residuals& residuals, std::span<const Point> points);

// The best `count` or fewer, no two of them nearer than `distance` in the unit cube. Best first.
std::vector<Trial> best_distinct(std::vector<Trial> trials, const ParameterSpace& space,
                                 std::size_t count, double distance);

// Improves each trial by `steps` steps of Levenberg and Marquardt, within the box and keeping its
// choices. `judge` gives the residuals, once a step, and may be dear; `guide` gives the slopes, and
// need only be roughly like it.
void descend(std::span<Trial> trials, const ParameterSpace& space, const Residuals& guide,
             const Residuals& judge, int steps);

}  // namespace dendrix
