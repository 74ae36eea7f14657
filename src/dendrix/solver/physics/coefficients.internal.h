#pragma once

#include <cstdint>

namespace dendrix {

// Both models in one form, with ψ = −1 in the liquid and +1 in the solid. One substep is
//
//   Δψ = (surface ∇·F + (1 − ψ²)(well ψ + drive g(T, ψ) + noise χ)) / mobility
//   ΔT = diffusion ∇²T + latent Δψ
//
// where differences are not divided by dx, and each model gives g and the mobility. T is the rise
// above the melt's first temperature: the far field's slow warming would otherwise be rounded away.
template <class Scalar>
struct Coefficients {
  Scalar surface;
  Scalar well;
  Scalar drive;
  Scalar noise;
  Scalar diffusion;
  Scalar latent;
  Scalar inverse_gamma;  // Kobayashi's g alone has this
  Scalar t_eq;
  Scalar delta;
  int folds;
  Scalar turn_cos[2];  // of j θ₀, with θ₀ measured from the x axis and from the y axis
  Scalar turn_sin[2];
};

// Names the noise of one substep.
struct NoiseKey {
  std::uint32_t first;
  std::uint32_t second;
};

}  // namespace dendrix
