#pragma once

#include <array>
#include <vector>

#include "dendrix/field/field.h"
#include "dendrix/field/vector.h"

namespace dendrix {

inline bool is_solid(float phi) { return phi > 0.5F; }

inline float value_at(const Field& field, const Node& node) {
  return field(node[0], node[1], node[2]);
}

// A node's share of its axis: half on a no-flux wall.
inline double trapezoid_weight(int index, int count, Boundary boundary) {
  const bool on_wall = count > 1 && (index == 0 || index == count - 1);
  return boundary == Boundary::kNoFlux && on_wall ? 0.5 : 1;
}

// Where φ, taken as linear between two neighbouring nodes, passes ½.
struct Crossing {
  Node from;
  Node to;  // one further along `axis`, or the first node across a periodic boundary
  int axis;
  float fraction;  // of the way between them
};

std::vector<Crossing> find_crossings(const Field& phi, Boundary boundary);

// The piece of the interface that a crossing stands for.
struct Facet {
  Vector position;
  Vector normal;  // of length 1, towards the liquid
  double area;    // in cells; a length in 2D
};

Facet facet_at(const Crossing& crossing, const Field& phi, Boundary boundary);

}  // namespace dendrix
