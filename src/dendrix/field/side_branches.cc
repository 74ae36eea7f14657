// A side branch is a peak in the width of its arm.

#include <algorithm>
#include <cmath>

#include "dendrix/field/crystal.internal.h"
#include "dendrix/field/smooth.h"

namespace dendrix {
namespace {

constexpr double kLeastHeight = 1;  // cells: a slanted edge on the grid ripples by less

// Two directions at right angles to `ahead` in 2D, and four in 3D, as near the axes as they can be.
std::vector<Vector> sideways(const Vector& ahead, int rank) {
  Vector up{0, 0, 1};
  if (rank == 3 && std::abs(ahead[2]) > std::abs(ahead[0])) up = {1, 0, 0};
  up = normalised(add_scaled(up, -dot(up, ahead), ahead));
  const Vector left{up[1] * ahead[2] - up[2] * ahead[1], up[2] * ahead[0] - up[0] * ahead[2],
                    up[0] * ahead[1] - up[1] * ahead[0]};
  std::vector<Vector> sides{left, add_scaled({}, -1, left)};
  if (rank == 3) sides.insert(sides.end(), {up, add_scaled({}, -1, up)});
  return sides;
}

// How far the solid extends from `start` towards `side`, up to `limit`.
double width_at(const Crystal& crystal, const Vector& start, const Vector& side, double limit) {
  double inside = interpolate(crystal.phi, start, crystal.boundary);
  if (inside <= 0.5) return 0;
  for (int step = 1; step <= limit; ++step) {
    const double next = interpolate(crystal.phi, add_scaled(start, step, side), crystal.boundary);
    if (next <= 0.5) return step - (0.5 - next) / (inside - next);
    inside = next;
  }
  return limit;
}

// Where `widths` first falls to `level`, going from `peak` by `step`.
double descend(std::span<const double> widths, int peak, int step, double level) {
  int i = peak;
  while (widths[i] > level) i += step;
  return i - step * (level - widths[i]) / (widths[i - step] - widths[i]);
}

// The centres of the peaks that rise and fall by kLeastHeight or more.
std::vector<double> find_peaks(std::span<const double> widths) {
  std::vector<double> centres;
  bool rising = false;
  int extreme = 0;
  for (int i = 1; i < std::ssize(widths); ++i) {
    const double progress = (widths[i] - widths[extreme]) * (rising ? 1 : -1);
    if (progress > 0) extreme = i;
    if (progress > -kLeastHeight) continue;
    if (rising) {
      const double level = widths[extreme] - kLeastHeight / 2;
      centres.push_back((descend(widths, extreme, -1, level) + descend(widths, extreme, 1, level)) /
                        2);
    }
    rising = !rising;
    extreme = i;
  }
  return centres;
}

}  // namespace

double side_branch_spacing(const Crystal& crystal, const Vector& tip, double core) {
  const double reach = std::sqrt(dot(tip, tip));
  const Vector ahead = normalised(tip);
  double span = 0;
  std::size_t gaps = 0;
  for (const Vector& side : sideways(ahead, crystal.phi.grid().rank())) {
    std::vector<double> widths;
    for (int along = static_cast<int>(std::ceil(core)); along < reach; ++along) {
      widths.push_back(width_at(crystal, add_scaled(crystal.origin, along, ahead), side, reach));
    }
    const std::vector<double> peaks = find_peaks(widths);
    if (peaks.empty()) continue;
    span += peaks.back() - peaks.front();
    gaps += peaks.size() - 1;
  }
  return gaps > 0 ? span / gaps : 0;
}

}  // namespace dendrix
