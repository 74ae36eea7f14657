#pragma once

// Shapes with known measures, for tests.

#include <cmath>
#include <functional>

#include "dendrix/field/field.h"

namespace dendrix {

// Of a position relative to the shape's centre, in cells: negative inside, and near the outline
// about the distance to it.
using Outline = std::function<double(double x, double y, double z)>;

// A field whose interface, about four cells wide, follows `outline`.
inline Field draw(const Grid& grid, const std::array<double, 3>& centre, const Outline& outline,
                  Boundary boundary = Boundary::kNoFlux) {
  Field phi(grid);
  for (std::size_t cell = 0; cell < phi.size(); ++cell) {
    const Node node = grid.node(cell);
    const auto offset = [&](int axis) {
      const double direct = node[axis] - centre[axis];
      return boundary == Boundary::kPeriodic ? std::remainder(direct, grid.extents()[axis])
                                             : direct;
    };
    phi[cell] = static_cast<float>(1 - std::tanh(outline(offset(0), offset(1), offset(2)) / 2)) / 2;
  }
  return phi;
}

inline Outline ball(double radius) {
  return [=](double x, double y, double z) { return std::hypot(x, y, z) - radius; };
}

}  // namespace dendrix
