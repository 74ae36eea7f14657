#include <algorithm>

#include "dendrix/solver/sector.internal.h"

namespace dendrix {

Grid refined_grid(const Domain& domain, int refine) {
  const auto refined = [&](int count) {
    return domain.boundary == Boundary::kPeriodic && count > 1 ? count * refine
                                                               : (count - 1) * refine + 1;
  };
  return {refined(domain.grid.nx), refined(domain.grid.ny), refined(domain.grid.nz)};
}

AxisMap mirror_of(int axis) {
  AxisMap map;
  map.sign[axis] = -1;
  return map;
}

Sector::Sector(const Grid& grid, Boundary boundary, const Symmetry& symmetry)
    : grid_(grid), boundary_(boundary), centre_(symmetry.centre) {
  const auto has = [&](const AxisMap& map) { return std::ranges::count(symmetry.generators, map); };
  Node extents = grid.extents();
  const auto halve = [&](int axis) {
    origin_[axis] = centre_[axis];
    extents[axis] = extents[axis] / 2 + 1;
  };
  for (int axis = 0; axis < grid.rank(); ++axis) {
    if (!has(mirror_of(axis))) continue;
    halve(axis);
    for (AxisMap map : std::vector(group_)) {
      map.sign[axis] = -1;
      group_.push_back(map);
    }
  }
  if (group_.size() == 1 && has(kQuarterTurn)) {
    halve(0);
    halve(1);
    group_ = {{}, kQuarterTurn, kHalfTurn, {.axis = {1, 0, 2}, .sign = {1, -1, 1}}};
  } else if (group_.size() == 1 && has(kHalfTurn)) {
    halve(1);  // rows stay long
    group_.push_back(kHalfTurn);
  }
  box_ = {extents[0], extents[1], extents[2]};
}

int Sector::image(const AxisMap& map, int axis, int local) const {
  const int from = map.axis[axis];
  return fold_index(centre_[axis] + map.sign[axis] * (origin_[from] + local - centre_[from]),
                    grid_.extents()[axis], boundary_);
}

int Sector::local_of(int axis, int coordinate) const {
  int local = coordinate - origin_[axis];
  if (boundary_ == Boundary::kPeriodic) local = fold_index(local, grid_.extents()[axis], boundary_);
  return local >= 0 && local < box_.extents()[axis] ? local : -1;
}

Node Sector::representative(const Node& local) const {
  std::size_t first = box_.cells();
  for (const AxisMap& map : group_) {
    Node node{};
    for (int axis = 0; axis < 3; ++axis)
      node[axis] = local_of(axis, image(map, axis, local[map.axis[axis]]));
    if (std::ranges::min(node) >= 0) first = std::min(first, box_.index(node[0], node[1], node[2]));
  }
  return box_.node(first);
}

}  // namespace dendrix
