// The equations of one cell, for every back end. No include guard: include it inside a namespace
// for each precision, after coefficients.internal.h, <cstddef> and <cstdint>, and after defining
//
//   DENDRIX_CELL  what makes a function inline on the back end
//   Scalar        float or double
//   Real          a Scalar or a vector of them, with + − * / and <, also mixed with Scalar
//   Bits          as many std::uint32_t, with + * ^ by a std::uint32_t on the right, and ^ by Bits
//   Real load(const Scalar*), splat(Scalar), select(condition, Real, Real), abs(Real), sqrt(Real),
//        min(Real, Real), max(Real, Real), copysign(Real, Real), to_real(Bits below 2³¹)
//   Bits shift_right<kCount>(Bits)
//
// Sums are bracketed so that a turned or mirrored field rounds alike.

// A field around one cell.
struct Stencil {
  const Scalar* centre;
  std::ptrdiff_t y_stride;
  std::ptrdiff_t z_stride;

  DENDRIX_CELL Real operator()(int x, int y, int z = 0) const {
    return load(centre + x + y * y_stride + z * z_stride);
  }
  // `count` cells along an axis.
  DENDRIX_CELL Stencil moved(int axis, int count) const {
    return {centre + count * (axis == 0 ? 1 : axis == 1 ? y_stride : z_stride), y_stride, z_stride};
  }
  DENDRIX_CELL Real value() const { return load(centre); }
  // dx times the derivative on the face towards the next cell along an axis.
  DENDRIX_CELL Real forward(int axis) const { return moved(axis, 1).value() - value(); }
  // 2 dx times the derivative along an axis.
  DENDRIX_CELL Real central(int axis) const {
    return moved(axis, 1).value() - moved(axis, -1).value();
  }
  template <int kRank>
  DENDRIX_CELL Real laplacian() const {
    const Stencil& at = *this;
    const Real plane = (at(1, 0) + at(-1, 0)) + (at(0, 1) + at(0, -1));
    return kRank == 2 ? plane - 4.F * value()
                      : plane + (at(0, 0, 1) + at(0, 0, -1)) - 6.F * value();
  }
};

// clang-format off
#include "dendrix/solver/physics/surface-inl.h"
#include "dendrix/solver/physics/noise-inl.h"
#include "dendrix/solver/physics/kobayashi-inl.h"
#include "dendrix/solver/physics/karma_rappel-inl.h"
// clang-format on

// The temperature after one substep, before latent heat.
template <int kRank>
DENDRIX_CELL Real diffused(const Stencil& temperature, const Coefficients<Scalar>& k) {
  return temperature.value() + k.diffusion * temperature.laplacian<kRank>();
}

// ψ + change. Rounding alone would strand ψ a few units in the last place short of ±1, so a change
// too small to count moves it one unit towards there. Bulk phases are then exactly ±1, and a cell
// whose neighbours all equal it stays as it is: a back end may skip it without changing a bit.
DENDRIX_CELL Real settled(Real psi, Real change) {
  constexpr Scalar kUnit = sizeof(Scalar) == sizeof(float) ? 0x1p-24 : 0x1p-53;
  const Real nudge = max(splat(-kUnit), min(psi * (1.F - psi * psi), splat(kUnit)));
  return psi + select(abs(change) < splat(kUnit), nudge, change);
}

// ψ after one substep. `drive` is Model::drive of the temperature, `divergence` is ∇·F, and `noise`
// is noise_at the cell, or 0.
template <class Model, class Surface>
DENDRIX_CELL Real next_phase(const Stencil& phase, Real drive, Real divergence, Real noise,
                             const Coefficients<Scalar>& k) {
  return settled(phase.value(),
                 Model::template change<Surface>(phase, drive, divergence, noise, k));
}

// The diffused temperature, with the latent heat of the change that ψ really made.
DENDRIX_CELL Real warmed(Real temperature, Real psi, Real next_psi, const Coefficients<Scalar>& k) {
  return temperature + k.latent * (next_psi - psi);
}
