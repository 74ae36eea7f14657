#pragma once

#include "dendrix/solver/physics/coefficients.internal.h"

namespace dendrix {

// One point of a model, in the form that Coefficients describes, before space and time are divided.
struct Equations {
  double width = 0;       // of the interface: ε̄ or W₀
  double relaxation = 0;  // τ or τ₀
  double well = 0;
  double drive = 0;
  double noise = 0;  // the force of noise of amplitude 1
  double diffusivity = 0;
  double latent = 0;
  double inverse_gamma = 0;
  double t_eq = 0;  // the melting point, above the ambient temperature
  double delta = 0;
  int folds = 0;
  double orientation = 0;  // θ₀
  double ambient = 0;      // the melt's temperature at step 0

  // What limits the time step.
  double well_curvature = 0;  // how fast a bulk phase recovers, in 1/τ
  double coupling = 0;        // how fast latent heat acts back on the interface, in 1/τ
  double least_mobility = 1;  // of the factor on τ ∂ψ/∂t, over all directions
};

// The fewest equal parts of `dt` that are stable and do not flicker, at a spacing of `dx`. Not an
// int, as it may be huge.
double stable_substeps(const Equations& equations, int rank, double dx, double dt);

// For a substep of length `h`, and noise of this amplitude in each cell and substep.
Coefficients<double> discretise(const Equations& equations, double dx, double h, double noise);

template <class Scalar>
Coefficients<Scalar> rounded(const Coefficients<double>& k) {
  return {.surface = Scalar(k.surface),
          .well = Scalar(k.well),
          .drive = Scalar(k.drive),
          .noise = Scalar(k.noise),
          .diffusion = Scalar(k.diffusion),
          .latent = Scalar(k.latent),
          .inverse_gamma = Scalar(k.inverse_gamma),
          .t_eq = Scalar(k.t_eq),
          .delta = Scalar(k.delta),
          .folds = k.folds,
          .turn_cos = {Scalar(k.turn_cos[0]), Scalar(k.turn_cos[1])},
          .turn_sin = {Scalar(k.turn_sin[0]), Scalar(k.turn_sin[1])}};
}

}  // namespace dendrix
