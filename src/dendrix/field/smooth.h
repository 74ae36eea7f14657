#pragma once

#include "dendrix/field/field.h"
#include "dendrix/field/vector.h"

namespace dendrix {

// Close to a Gaussian blur whose standard deviation is `width` cells. Its cost does not depend on
// the width.
Field smooth(const Field& field, double width, Boundary boundary);

// Linear along each axis. The position may lie outside the grid.
double interpolate(const Field& field, const Vector& position, Boundary boundary);

// Central differences, a cell apart.
Vector gradient(const Field& field, const Node& node, Boundary boundary);

}  // namespace dendrix
