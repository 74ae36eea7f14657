#include <algorithm>
#include <cmath>
#include <complex>

#include "dendrix/solver/equations.internal.h"

namespace dendrix {

double stable_substeps(const Equations& equations, int rank, double dx, double dt) {
  // Explicit Euler diverges at 2, but the fastest mode rings from step to step well before that.
  constexpr double kLargestRateTimesStep = 1.7;
  const double checkerboard = 4 * rank / (dx * dx);
  const double widest = equations.width * (1 + equations.delta);
  const double tau = equations.relaxation * equations.least_mobility;
  const double rate = std::max(equations.diffusivity * checkerboard,
                               (widest * widest * checkerboard + equations.well_curvature) / tau) +
                      equations.coupling / tau;
  return std::floor(dt * rate / kLargestRateTimesStep) + 1;
}

Coefficients<double> discretise(const Equations& equations, double dx, double h, double noise) {
  const double rate = h / equations.relaxation;
  const std::complex<double> from_x = std::polar(1.0, equations.folds * equations.orientation);
  // Whole quarter turns are exact, so the two axes of a four-fold crystal get the same numbers.
  std::complex<double> from_y = from_x;
  for (int turn = 0; turn < equations.folds % 4; ++turn) from_y = {from_y.imag(), -from_y.real()};
  return {.surface = rate * equations.width * equations.width / (dx * dx),
          .well = rate * equations.well,
          .drive = rate * equations.drive,
          .noise = rate * equations.noise * noise,
          .diffusion = h * equations.diffusivity / (dx * dx),
          .latent = equations.latent,
          .inverse_gamma = equations.inverse_gamma,
          .t_eq = equations.t_eq,
          .delta = equations.delta,
          .folds = equations.folds,
          .turn_cos = {from_x.real(), from_y.real()},
          .turn_sin = {from_x.imag(), from_y.imag()}};
}

}  // namespace dendrix
