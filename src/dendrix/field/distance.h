#pragma once

#include "dendrix/field/field.h"

namespace dendrix {

// Each node's distance to φ = ½, in cells: negative in the solid. A field with no interface gets
// the length of the grid's diagonal, with its sign. Good to about a tenth of a cell, in time linear
// in the number of nodes.
Field signed_distance(const Field& phi, Boundary boundary);

// The mean distance from each field's interface to the other's, in cells. 0 if neither has one.
// If only one has, the distance that it must move to leave the other's constant field.
double interface_distance(const Field& a, const Field& b, Boundary boundary);

}  // namespace dendrix
