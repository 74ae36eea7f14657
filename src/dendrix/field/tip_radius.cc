#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "dendrix/field/crystal.internal.h"

namespace dendrix {
namespace {

constexpr double kLeastWindow = 3.5;      // cells: fewer would hold too few crossings
constexpr double kWindowPerRadius = 0.7;  // a wider one would see the flanks, not the tip
constexpr int kRefinements = 4;

// Fits the depth below the tip, within `window` of it, as a + b·s + c|s|² + e|s|⁴ of the sideways
// offset s, and returns the curvature 2c. `points` are offsets from the tip.
double fit_curvature(std::span<const Vector> points, const Vector& ahead, double window) {
  using Terms = Eigen::Matrix<double, 6, 1>;
  // The ridge settles the terms that the points leave open, such as b along `ahead`.
  Eigen::Matrix<double, 6, 6> products = Terms(1e-9, 1e-6, 1e-6, 1e-6, 1e-9, 1e-5).asDiagonal();
  Terms moments = Terms::Zero();
  for (const Vector& point : points) {
    if (dot(point, point) > window * window) continue;
    const double depth = -dot(point, ahead);
    const Vector side = add_scaled({}, 1 / window, add_scaled(point, depth, ahead));
    const double squared = dot(side, side);
    const Terms terms(1, side[0], side[1], side[2], squared, squared * squared);
    products += terms * terms.transpose();
    moments += depth * terms;
  }
  return 2 * products.llt().solve(moments)[4] / (window * window);
}

// The facets that face the way the tip does, with their mirror images, as offsets from the tip.
std::vector<Vector> front_of(const Crystal& crystal, std::span<const Facet> facets,
                             const Vector& tip) {
  std::vector<Vector> signs{{1, 1, 1}};
  for (int axis = 0; axis < 3; ++axis) {
    if (!crystal.mirrored[axis]) continue;
    for (std::size_t i = signs.size(); i-- > 0;) {
      signs.push_back(signs[i]);
      signs.back()[axis] = -1;
    }
  }
  const double widest = std::max(kLeastWindow, kWindowPerRadius * std::sqrt(dot(tip, tip)));
  std::vector<Vector> points;
  for (const Vector& sign : signs) {
    const auto image = [&](const Vector& v) {
      return Vector{sign[0] * v[0], sign[1] * v[1], sign[2] * v[2]};
    };
    for (const Facet& facet : facets) {
      const Vector point = add_scaled(image(facet.position), -1, tip);
      if (dot(point, point) <= widest * widest && dot(image(facet.normal), tip) > 0) {
        points.push_back(point);
      }
    }
  }
  return points;
}

}  // namespace

double tip_radius(const Crystal& crystal, std::span<const Facet> facets, const Vector& tip) {
  const std::vector<Vector> points = front_of(crystal, facets, tip);
  const double reach = std::sqrt(dot(tip, tip));
  double radius = 0;
  for (int pass = 0; pass < kRefinements; ++pass) {
    const double window = std::max(kLeastWindow, kWindowPerRadius * radius);
    const double curvature = fit_curvature(points, normalised(tip), window);
    // The farthest point curves at least as sharply as the sphere about the origin through it.
    radius = curvature * reach > 1 ? 1 / curvature : reach;
  }
  return radius;
}

}  // namespace dendrix
