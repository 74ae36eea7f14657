#include "dendrix/field/shape.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "dendrix/field/crystal.internal.h"

namespace dendrix {
namespace {

// The interface, with positions as offsets from the origin.
std::vector<Facet> facets_of(const Crystal& crystal, std::span<const Crossing> crossings) {
  std::vector<Facet> facets;
  facets.reserve(crossings.size());
  for (const Crossing& crossing : crossings) {
    Vector& position =
        facets.emplace_back(facet_at(crossing, crystal.phi, crystal.boundary)).position;
    for (int axis = 0; axis < 3; ++axis) position[axis] = crystal.offset(axis, position[axis]);
  }
  return facets;
}

double squared_radius(const Facet& facet) { return dot(facet.position, facet.position); }

}  // namespace

Shape measure_shape(const Field& phi, const Domain& domain, std::optional<Node> origin) {
  Shape shape{};
  shape[kSolidFraction] = solid_fraction(phi, domain.boundary);
  const std::vector<Crossing> crossings = find_crossings(phi, domain.boundary);
  if (crossings.empty()) return shape;

  const Crystal crystal(phi, domain.boundary, origin);
  const std::vector<Facet> facets = facets_of(crystal, crossings);
  const auto [groove, tip] = std::ranges::minmax(facets, {}, squared_radius);
  const double core = std::sqrt(squared_radius(groove)), reach = std::sqrt(squared_radius(tip));
  const double cell_area = std::pow(domain.dx, phi.grid().rank() - 1);
  for (const Facet& facet : facets) shape[kInterfaceLength] += facet.area * cell_area;
  shape[kTipPosition] = reach * domain.dx;
  // A free tip faces away from the origin. One that has met a wall or a periodic image does not.
  if (dot(tip.normal, tip.position) > reach / 2) {
    shape[kTipRadius] = tip_radius(crystal, facets, tip.position) * domain.dx;
  }
  shape[kArmCount] = count_arms(crystal, reach);
  shape[kSideBranchSpacing] = side_branch_spacing(crystal, tip.position, core) * domain.dx;
  return shape;
}

double solid_fraction(const Field& phi, Boundary boundary) {
  const auto [nx, ny, nz] = phi.grid().extents();
  const double end_excess = 1 - trapezoid_weight(0, nx, boundary);
  double solid = 0, volume = 0;
  for (int z = 0; z < nz; ++z) {
    for (int y = 0; y < ny; ++y) {
      const float* row = phi.data() + phi.grid().index(0, y, z);
      const double weight = trapezoid_weight(y, ny, boundary) * trapezoid_weight(z, nz, boundary);
      const double sum = std::accumulate(row, row + nx, 0.0);
      solid += weight * (sum - end_excess * row[0] - end_excess * row[nx - 1]);
      volume += weight * (nx - 2 * end_excess);
    }
  }
  return solid / volume;
}

std::vector<double> tip_speeds(std::span<const double> times, std::span<const double> positions) {
  std::vector<double> speeds(times.size());
  if (times.size() < 2) return speeds;
  const auto slope_before = [&](std::size_t i) {
    return (positions[i] - positions[i - 1]) / (times[i] - times[i - 1]);
  };
  speeds.front() = slope_before(1);
  speeds.back() = slope_before(times.size() - 1);
  for (std::size_t i = 1; i + 1 < times.size(); ++i) {
    const double share = (times[i] - times[i - 1]) / (times[i + 1] - times[i - 1]);
    speeds[i] = std::lerp(slope_before(i), slope_before(i + 1), share);
  }
  return speeds;
}

}  // namespace dendrix
