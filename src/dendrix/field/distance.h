#pragma once

#include "dendrix/field/field.h"

namespace dendrix {

// Each node's distance to φ = ½, in cells: negative in the solid. A field with no interface gets
// the length of the grid's diagonal, with its sign.
Field signed_distance(const Field& phi, Boundary boundary);

// The mean distance from each field's interface to the other's, in cells. 0 if neither has one.
double interface_distance(const Field& a, const Field& b, Boundary boundary);

}  // namespace dendrix
