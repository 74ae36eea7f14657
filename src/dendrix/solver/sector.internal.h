#pragma once

#include <vector>

#include "dendrix/field/grid.h"
#include "dendrix/field/symmetry.h"

namespace dendrix {

// The grid that is `refine` times finer. Node i of `domain` is its node refine · i.
Grid refined_grid(const Domain& domain, int refine);

// The box of the fine grid that is computed. Its images under `group` cover the rest.
class Sector {
 public:
  // Uses as much of `symmetry` as halves an axis: mirrors, or else a quarter or half turn.
  Sector(const Grid& grid, Boundary boundary, const Symmetry& symmetry);

  const Grid& grid() const { return grid_; }
  Boundary boundary() const { return boundary_; }
  const Grid& box() const { return box_; }
  const std::vector<AxisMap>& group() const { return group_; }  // the identity first

  // The coordinate, along `axis` of the grid, of the image of the box's nodes whose coordinate
  // along map.axis[axis] is `local`.
  int image(const AxisMap& map, int axis, int local) const;

  // The box's coordinate for one along `axis` of the grid, or −1 if it is outside the box.
  int local_of(int axis, int coordinate) const;

  // The first node of the box that equals `local`, which may lie outside the box and the grid.
  Node representative(const Node& local) const;

 private:
  Grid grid_;
  Boundary boundary_;
  Node centre_;
  Node origin_{};  // of the box, on the grid
  Grid box_;
  std::vector<AxisMap> group_{AxisMap{}};
};

AxisMap mirror_of(int axis);

}  // namespace dendrix
