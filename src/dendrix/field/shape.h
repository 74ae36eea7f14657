#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "dendrix/field/field.h"

namespace dendrix {

enum ShapeMeasure : std::size_t {
  kSolidFraction,
  kTipPosition,
  kTipRadius,
  kInterfaceLength,
  kArmCount,
  kSideBranchSpacing,
};

inline constexpr std::array<std::string_view, 6> kShapeMeasureNames{
    "solid_fraction",   "tip_position", "tip_radius",
    "interface_length", "arm_count",    "side_branch_spacing"};

// Indexed by ShapeMeasure. Lengths are in the unit of Domain::dx. What a shape lacks measures 0.
using Shape = std::array<double, kShapeMeasureNames.size()>;

// `origin` is the node that the crystal grew from; without it, the solid's centre is used.
Shape measure_shape(const Field& phi, const Domain& domain, std::optional<Node> origin = {});

// The mean of φ, with trapezoid weights between no-flux walls.
double solid_fraction(const Field& phi, Boundary boundary);

}  // namespace dendrix
