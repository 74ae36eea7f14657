// Kobayashi, Physica D 63, 410 (1993). Part of physics-inl.h, so it has no include guard.

// atan(z) / z as a polynomial in z², for |z| ≤ 1: good to 3e-7 in single precision, and to 2e-15 in
// double.
DENDRIX_CELL Real arctan_series(Real s) {
  if (sizeof(Scalar) == sizeof(float)) {
    const Real s2 = s * s;
    return (0.999995882F + -0.333166071F * s) +
           s2 * ((0.198008006F + -0.132061508F * s) +
                 s2 * ((0.079118786F + -0.0331594513F * s) + 0.00666252022F * s2));
  }
  constexpr double kTerms[] = {
      0.9999999999999988,    -0.33333333333253284,  0.19999999991319195,  -0.14285713910426773,
      0.11111102499422242,   -0.09090787968013053,  0.07691170067941966,  -0.06659119943643073,
      0.05845587712383866,   -0.051278290246137094, 0.04377190010711523,  -0.034874503444929254,
      0.02458916421806469,   -0.014458808736889693, 0.006642618398837011, -0.0021983905110338,
      0.0004611471226395625, -4.572466752859746e-05};
  const Real s2 = s * s;
  Real sum = Scalar(kTerms[16]) + Scalar(kTerms[17]) * s;
  for (int i = 14; i >= 0; i -= 2) sum = sum * s2 + (Scalar(kTerms[i]) + Scalar(kTerms[i + 1]) * s);
  return sum;
}

// atan(y/x) for x > 0, by atan t = π/4 + atan((t − 1)/(t + 1)), which needs no branch.
DENDRIX_CELL Real arctan(Real y, Scalar x) {
  const Real z = (abs(y) - x) / (abs(y) + x);
  return copysign(Scalar(0.7853981633974483) + z * arctan_series(z * z), y);
}

// τ ∂φ/∂t = ∇·F + φ(1 − φ)(φ − ½ + m), with m = (α/π) atan γ(T_eq − T) and ψ = 2φ − 1.
struct Kobayashi {
  static DENDRIX_CELL Real drive(Real temperature, const Coefficients<Scalar>& k) {
    return k.drive * arctan(k.t_eq - temperature, k.inverse_gamma);
  }

  template <class Surface>
  static DENDRIX_CELL Real change(const Stencil& phase, Real drive, Real divergence, Real noise,
                                  const Coefficients<Scalar>& k) {
    const Real psi = phase.value();
    return k.surface * divergence + (1.F - psi * psi) * (k.well * psi + (drive + noise));
  }
};
