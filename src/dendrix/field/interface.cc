#include <algorithm>
#include <cmath>

#include "dendrix/field/interface.internal.h"

namespace dendrix {
namespace {

// Adds the crossings between `count` pairs of nodes that run along x from `from` and from `to`.
void scan_pairs(const Field& phi, Node from, Node to, int axis, int count,
                std::vector<Crossing>& crossings) {
  const float* first = phi.data() + phi.grid().index(from[0], from[1], from[2]);
  const float* second = phi.data() + phi.grid().index(to[0], to[1], to[2]);
  for (int x = 0; x < count; ++x) {
    if (is_solid(first[x]) == is_solid(second[x])) continue;
    crossings.push_back({.from = {from[0] + x, from[1], from[2]},
                         .to = {to[0] + x, to[1], to[2]},
                         .axis = axis,
                         .fraction = (0.5F - first[x]) / (second[x] - first[x])});
  }
}

double slope(const Field& phi, const Node& node, int axis, Boundary boundary) {
  const int count = phi.grid().extents()[axis];
  Node below = node, above = node;
  below[axis] = fold_index(node[axis] - 1, count, boundary);
  above[axis] = fold_index(node[axis] + 1, count, boundary);
  const int span = below == node || above == node ? 1 : 2;
  return static_cast<double>(value_at(phi, above) - value_at(phi, below)) / span;
}

// Where a cubic with the two nodes' values and slopes passes ½: one correction to the line.
double refined_fraction(const Crossing& crossing, const Field& phi, Boundary boundary) {
  const auto& [from, to, axis, fraction] = crossing;
  const double rise = value_at(phi, to) - value_at(phi, from), t = fraction;
  const double bend = (1 - t) * (slope(phi, from, axis, boundary) - rise) -
                      t * (slope(phi, to, axis, boundary) - rise);
  return std::clamp(t - t * (1 - t) * bend / rise, 0.0, 1.0);
}

}  // namespace

std::vector<Crossing> find_crossings(const Field& phi, Boundary boundary) {
  const auto [nx, ny, nz] = phi.grid().extents();
  const bool wraps = boundary == Boundary::kPeriodic;
  std::vector<Crossing> crossings;
  for (int z = 0; z < nz; ++z) {
    for (int y = 0; y < ny; ++y) {
      scan_pairs(phi, {0, y, z}, {1, y, z}, 0, nx - 1, crossings);
      if (wraps) scan_pairs(phi, {nx - 1, y, z}, {0, y, z}, 0, 1, crossings);
      if (wraps || y + 1 < ny) scan_pairs(phi, {0, y, z}, {0, (y + 1) % ny, z}, 1, nx, crossings);
      if (nz > 1 && (wraps || z + 1 < nz)) {
        scan_pairs(phi, {0, y, z}, {0, y, (z + 1) % nz}, 2, nx, crossings);
      }
    }
  }
  return crossings;
}

Facet facet_at(const Crossing& crossing, const Field& phi, Boundary boundary) {
  const auto& [from, to, axis, fraction] = crossing;
  Vector position{}, descent{};
  double weight = 1;
  for (int k = 0; k < phi.grid().rank(); ++k) {
    position[k] = from[k];
    descent[k] = -std::lerp(slope(phi, from, k, boundary), slope(phi, to, k, boundary), fraction);
    if (k != axis) weight *= trapezoid_weight(from[k], phi.grid().extents()[k], boundary);
  }
  position[axis] += refined_fraction(crossing, phi, boundary);
  // Central differences cancel across a feature one cell thick.
  const double drop = value_at(phi, from) - value_at(phi, to);
  if (descent[axis] * drop <= 0) descent[axis] = drop;
  const Vector normal = normalised(descent);
  // A unit of area with normal n cuts |n_k| grid lines of each axis k, and Σ n_k² = 1.
  return {position, normal, weight * std::abs(normal[axis])};
}

}  // namespace dendrix
