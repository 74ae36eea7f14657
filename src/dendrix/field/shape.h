#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "dendrix/field/field.h"

namespace dendrix {

enum ShapeMeasure : std::size_t {
  kSolidFraction,
  kTipPosition,        // the greatest distance from the origin to φ = ½
  kTipRadius,          // of curvature there; in 3D, the inverse of the mean curvature
  kInterfaceLength,    // of φ = ½ within the grid; an area in 3D
  kArmCount,           // with their mirror images, if the origin is on a wall; 0 if round
  kSideBranchSpacing,  // the mean along the longest arm; 0 without two branches on one side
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

// The tip's speed at each of some ascending times, from its positions then: second order between
// the ends, for uneven steps too. 0 if there is only one time.
std::vector<double> tip_speeds(std::span<const double> times, std::span<const double> positions);

}  // namespace dendrix
