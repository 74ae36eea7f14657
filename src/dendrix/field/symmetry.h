#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "dendrix/field/grid.h"

namespace dendrix {

// A rotation or reflection that takes nodes to nodes: component i of an offset's image is
// sign[i] · offset[axis[i]].
struct AxisMap {
  std::array<int, 3> axis{0, 1, 2};
  std::array<int, 3> sign{1, 1, 1};

  Node operator()(const Node& offset) const {
    return {sign[0] * offset[axis[0]], sign[1] * offset[axis[1]], sign[2] * offset[axis[2]]};
  }
  bool operator==(const AxisMap&) const = default;
};

inline constexpr AxisMap kHalfTurn{.sign = {-1, -1, 1}};
inline constexpr AxisMap kQuarterTurn{.axis = {1, 0, 2}, .sign = {-1, 1, 1}};

// The maps about `centre` that leave a run's fields exactly as they are. Offsets wrap, so without a
// periodic boundary each map must take the grid onto itself.
struct Symmetry {
  Node centre{};
  std::vector<AxisMap> generators;  // none if no symmetry is known

  bool operator==(const Symmetry&) const = default;
};

// For each cell, the first cell that the symmetry makes equal to it. Work need only be done where
// that is the cell itself.
std::vector<std::uint32_t> representatives(const Grid& grid, const Symmetry& symmetry);

}  // namespace dendrix
