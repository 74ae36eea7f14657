#pragma once

#include <optional>
#include <span>

#include "dendrix/field/interface.internal.h"

namespace dendrix {

// A field, seen from the point that its solid grew from. Lengths are in cells.
struct Crystal {
  // Without a seed, the origin is the solid's centre, or the wall that the solid is widest on.
  Crystal(const Field& field, Boundary edges, std::optional<Node> seed);

  // From the origin to the nearest periodic image of a coordinate.
  double offset(int axis, double coordinate) const;

  const Field& phi;
  Boundary boundary;
  Vector origin{};
  // Whether the origin lies on a wall of this axis, so that the grid holds half of the crystal.
  std::array<bool, 3> mirrored{};
};

// The radius of curvature at `tip`. Positions are offsets from the origin.
double tip_radius(const Crystal& crystal, std::span<const Facet> facets, const Vector& tip);

// `reach` is the distance from the origin to the tip.
int count_arms(const Crystal& crystal, double reach);

// Along the arm that ends at the offset `tip`, beyond the radius `core`.
double side_branch_spacing(const Crystal& crystal, const Vector& tip, double core);

}  // namespace dendrix
