#include "dendrix/surrogate/front/silhouette.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace dendrix {
namespace {

constexpr float kTrace = 0.01F;

// The standard product guards against infinities, at several times the cost.
std::complex<float> times(std::complex<float> a, std::complex<float> b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

// Calls `visit` with each node that has solid, and how much.
template <class Visit>
void for_solid(const Field& phi, const Visit& visit) {
  for (std::size_t cell = 0; cell < phi.size(); ++cell) {
    if (phi[cell] > kTrace) visit(phi.grid().node(cell), double{phi[cell]});
  }
}

}  // namespace

CrystalFrame::CrystalFrame(const RunTraits& traits, const Field& solid)
    : rank_(solid.grid().rank()),
      folds_(traits.folds),
      turn_(std::polar(traits.folds > 0 ? 1.0 : 0.0, -traits.folds * traits.orientation)) {
  std::ranges::copy(traits.origin.value_or(solid.grid().centre()), centre_.begin());
  if (traits.origin) return;
  Vector moment{};
  double mass = kTrace;
  for_solid(solid, [&](const Node& node, double phi) {
    moment = add_scaled(moment, phi, offset(node));
    mass += phi;
  });
  centre_ = add_scaled(centre_, 1 / mass, moment);
}

Bearing CrystalFrame::bearing(const Vector& direction) const {
  const Vector n = normalised(direction);
  if (rank_ == 3) {
    const Vector squares{n[0] * n[0], n[1] * n[1], n[2] * n[2]};
    const std::complex<float> cubic(3 * dot(squares, squares) - 2 * dot(n, n), 0);
    return {cubic, cubic};
  }
  std::complex<float> power(n[0], n[1]);
  const std::complex<float> square = times(power, power);
  std::complex<float> crystal = turn_;
  for (int bits = folds_; bits > 0; bits /= 2, power = times(power, power)) {
    if (bits % 2 == 1) crystal = times(crystal, power);
  }
  return {crystal, times(square, square)};
}

double solid_limit(const RunTraits& traits) {
  return std::clamp(traits.groups.find("solid_limit").value_or(1), 1e-3, 1.0);
}

double size_of(const Field& phi, const RunTraits& traits) {
  const double share = std::accumulate(phi.begin(), phi.end(), 0.0) / phi.size();
  return std::sqrt(std::max(share, 0.0) / solid_limit(traits));
}

Silhouette measure_silhouette(const Field& phi, const RunTraits& traits) {
  const CrystalFrame frame(traits, phi);
  double mass = 1, squared_radius = 1, crystal = 0, grid = 0;  // a cell's worth keeps them finite
  for_solid(phi, [&](const Node& node, double solid) {
    const Vector offset = frame.offset(node);
    const Bearing bearing = frame.bearing(offset);
    mass += solid;
    squared_radius += solid * dot(offset, offset);
    crystal += solid * bearing.crystal.real();
    grid += solid * bearing.grid.real();
  });
  const double reach = std::log(squared_radius / mass) / 2 - std::log(mass) / phi.grid().rank();
  return {size_of(phi, traits), reach, crystal / mass, grid / mass};
}

double solid_share(double size, const RunTraits& traits) {
  size = std::max(size, 0.0);
  return std::clamp(size * size * solid_limit(traits), 1e-5, 1 - 1e-5);
}

bool is_blank(const Field& phi) {
  return std::ranges::none_of(phi, [](float value) { return value > kTrace; });
}

}  // namespace dendrix
