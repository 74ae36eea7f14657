#pragma once

#include <array>
#include <complex>

#include "dendrix/field/vector.h"
#include "dendrix/surrogate/surrogate.h"

namespace dendrix {

// A crystal in a few numbers that vary smoothly with the parameters.
enum SilhouettePart : std::size_t {
  kSize,          // the root of the solid fraction, as a share of what the heat allows
  kReach,         // the logarithm of the radius of gyration over the size: high for thin arms
  kCrystalLobes,  // the solid's mean of Bearing::crystal
  kGridLobes,     // and of Bearing::grid
};
using Silhouette = std::array<double, 4>;

// How a direction lies: the real part is 1 along a preferred direction and −1 between two.
struct Bearing {
  std::complex<float> crystal;  // exp(ij(θ − θ₀)); in 3D the cubic harmonic; 0 if j is unknown
  std::complex<float> grid;     // exp(4iθ); in 3D the cubic harmonic
};

// Where a run's crystal sits, and how it is turned.
class CrystalFrame {
 public:
  // The centre is the run's seed, or else the centre of `solid`.
  CrystalFrame(const RunTraits& traits, const Field& solid);

  const Vector& centre() const { return centre_; }
  Vector offset(const Node& node) const {
    return {node[0] - centre_[0], node[1] - centre_[1], node[2] - centre_[2]};
  }
  Bearing bearing(const Vector& direction) const;

 private:
  Vector centre_{};
  int rank_;
  int folds_;
  std::complex<float> turn_;
};

// The solid fraction at which the run's heat stops its growth; 1 if that is unknown.
double solid_limit(const RunTraits& traits);

double size_of(const Field& phi, const RunTraits& traits);
Silhouette measure_silhouette(const Field& phi, const RunTraits& traits);

// The solid fraction of that size, a little inside (0, 1).
double solid_share(double size, const RunTraits& traits);

// Whether a field holds no trace of solid.
bool is_blank(const Field& phi);

}  // namespace dendrix
