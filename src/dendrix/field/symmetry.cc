#include "dendrix/field/symmetry.h"

#include <limits>

namespace dendrix {

std::vector<std::uint32_t> representatives(const Grid& grid, const Symmetry& symmetry) {
  const auto image = [&](const AxisMap& map, Node node) {
    for (int axis = 0; axis < 3; ++axis) node[axis] -= symmetry.centre[axis];
    node = map(node);
    for (int axis = 0; axis < 3; ++axis) {
      node[axis] =
          fold_index(node[axis] + symmetry.centre[axis], grid.extents()[axis], Boundary::kPeriodic);
    }
    return node;
  };

  constexpr auto kUnseen = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> first(grid.cells(), kUnseen);
  std::vector<Node> orbit;
  for (std::size_t cell = 0; cell < first.size(); ++cell) {
    if (first[cell] != kUnseen) continue;
    first[cell] = cell;
    orbit.assign(1, grid.node(cell));
    for (std::size_t member = 0; member < orbit.size(); ++member) {
      for (const AxisMap& map : symmetry.generators) {
        const Node node = image(map, orbit[member]);
        std::uint32_t& slot = first[grid.index(node[0], node[1], node[2])];
        if (slot != kUnseen) continue;
        slot = cell;
        orbit.push_back(node);
      }
    }
  }
  return first;
}

}  // namespace dendrix
