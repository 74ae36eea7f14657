#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "dendrix/field/crystal.internal.h"

namespace dendrix {
namespace {

// For each axis, the number of solid nodes in each slice across it.
std::array<std::vector<double>, 3> solid_profiles(const Field& phi) {
  const auto [nx, ny, nz] = phi.grid().extents();
  std::array profiles{std::vector<double>(nx), std::vector<double>(ny), std::vector<double>(nz)};
  for (int z = 0; z < nz; ++z) {
    for (int y = 0; y < ny; ++y) {
      int in_row = 0;
      for (int x = 0; x < nx; ++x) {
        const int solid = is_solid(phi(x, y, z)) ? 1 : 0;
        profiles[0][x] += solid;
        in_row += solid;
      }
      profiles[1][y] += in_row;
      profiles[2][z] += in_row;
    }
  }
  return profiles;
}

double centre_on_ring(std::span<const double> profile) {
  const double angle_per_node = 2 * std::numbers::pi / profile.size();
  std::complex<double> moment;
  for (std::size_t i = 0; i < profile.size(); ++i) {
    moment += std::polar(profile[i], i * angle_per_node);
  }
  const double centre = std::arg(moment) / angle_per_node;
  return centre < 0 ? centre + profile.size() : centre;
}

double centre_between_walls(std::span<const double> profile) {
  const double wide = std::ranges::max(profile) / 2;
  if (profile.front() > wide && profile.back() <= wide) return 0;
  if (profile.back() > wide && profile.front() <= wide) return profile.size() - 1;
  double moment = 0, total = 0;
  for (std::size_t i = 0; i < profile.size(); ++i) {
    moment += i * profile[i];
    total += profile[i];
  }
  return total > 0 ? moment / total : 0;
}

}  // namespace

Crystal::Crystal(const Field& field, Boundary edges, std::optional<Node> seed)
    : phi(field), boundary(edges) {
  const bool wraps = boundary == Boundary::kPeriodic;
  if (seed) {
    std::ranges::copy(*seed, origin.begin());
  } else {
    std::ranges::transform(solid_profiles(phi), origin.begin(),
                           wraps ? centre_on_ring : centre_between_walls);
  }
  for (int axis = 0; axis < phi.grid().rank(); ++axis) {
    mirrored[axis] =
        !wraps && (origin[axis] == 0 || origin[axis] == phi.grid().extents()[axis] - 1);
  }
}

double Crystal::offset(int axis, double coordinate) const {
  const double direct = coordinate - origin[axis];
  const int period = phi.grid().extents()[axis];
  if (boundary != Boundary::kPeriodic || 2 * std::abs(direct) <= period) return direct;
  return direct - std::copysign(period, direct);
}

}  // namespace dendrix
