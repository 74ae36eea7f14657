// The anisotropic surface term ∇·F. Part of physics-inl.h, so it has no include guard.
//
// A surface with kHasFlux gives flux(axis) on the face towards the next cell along that axis, and
// ∇·F is the sum over axes of (that flux − the flux of the cell before). Any other gives ∇·F
// itself.

// Added to a squared gradient, so that a flat field has the angle 0.
constexpr Scalar kFlat = 1e-24;

// The interface's width over its mean, and the derivative of that by angle.
struct Width {
  Real a;
  Real slope;
};

struct Complex {
  Real re;
  Real im;
};

DENDRIX_CELL Complex product(Complex u, Complex v) {
  return {u.re * v.re - u.im * v.im, u.re * v.im + u.im * v.re};
}

// The exponent is at least 1.
DENDRIX_CELL Complex power(Complex base, int exponent) {
  int bit = 1;
  while (2 * bit <= exponent) bit *= 2;
  Complex result = base;
  for (bit /= 2; bit > 0; bit /= 2) {
    result = {result.re * result.re - result.im * result.im, (result.re + result.re) * result.im};
    if ((exponent & bit) != 0) result = product(result, base);
  }
  return result;
}

// exp(2iθ) / 2, where θ is the angle of (x, y).
DENDRIX_CELL Complex half_double_angle(Real x, Real y) {
  const Real ratio = y / (y * y + (x * x + kFlat));
  return {0.5F - y * ratio, x * ratio};
}

// kFolds is j for the two usual crystals, whose harmonics have short forms, or else kAnyFolds.
constexpr int kAnyFolds = 0;

// exp(ijθ), divided by 8 for four folds and by 32 for six.
template <int kFolds>
DENDRIX_CELL Complex harmonic(Real x, Real y, int folds) {
  if (kFolds == kAnyFolds && folds % 2 != 0) {
    const Real tilted = x + Scalar(1e-12);  // √kFlat
    const Real scale = 1.F / sqrt(tilted * tilted + (y * y + kFlat * Scalar(1e-8)));
    return power({tilted * scale, y * scale}, folds);
  }
  const auto [c, s] = half_double_angle(x, y);
  if (kFolds == 4) return {0.125F - s * s, s * c};
  if (kFolds == 6) return {c * (0.0625F - s * s), s * (0.1875F - s * s)};
  return power({c + c, s + s}, folds / 2);
}

// 1 + δ cos j(θ − θ₀), for the gradient `along` an axis and a quarter turn on, `across` it.
template <int kFolds>
DENDRIX_CELL Width planar_width(Real along, Real across, int axis, const Coefficients<Scalar>& k) {
  const Scalar strength = (kFolds == 4 ? 8 : kFolds == 6 ? 32 : 1) * k.delta;
  const Scalar c = strength * k.turn_cos[axis];
  const Scalar s = strength * k.turn_sin[axis];
  const Scalar j = k.folds;
  const Complex wave = harmonic<kFolds>(along, across, k.folds);
  return {(1.F + c * wave.re) + s * wave.im, (j * s) * wave.re - (j * c) * wave.im};
}

// dx times the derivative along `across`, on the face towards the next cell along `axis`.
DENDRIX_CELL Real face_tangent(const Stencil& phase, int axis, int across) {
  return 0.25F * (phase.central(across) + phase.moved(axis, 1).central(across));
}

// The conservative scheme in 2D.
template <int kFolds>
struct Planar {
  static constexpr int kRank = 2;
  static constexpr bool kHasFlux = true;

  static DENDRIX_CELL Real flux(const Stencil& phase, int axis, const Coefficients<Scalar>& k) {
    const Real along = phase.moved(axis, 1).value() - phase.value();
    // A quarter turn from +y is −x.
    const Real across = face_tangent(phase, axis, 1 - axis) * (axis == 0 ? 1.F : -1.F);
    const auto [a, slope] = planar_width<kFolds>(along, across, axis, k);
    return a * (a * along - slope * across);
  }

  static DENDRIX_CELL Real width(const Stencil& phase, const Coefficients<Scalar>& k) {
    return planar_width<kFolds>(phase.central(0), phase.central(1), 0, k).a;
  }
};

// The conservative scheme in 3D: a = 1 − 3δ + 4δ Σnᵢ⁴.
struct Cubic {
  static constexpr int kRank = 3;
  static constexpr bool kHasFlux = true;

  struct Normal {
    Real first_squared;
    Real fourth_powers;
  };

  static DENDRIX_CELL Normal normal(Real u, Real v, Real w) {
    const Real uu = u * u + kFlat;
    const Real vv = v * v;
    const Real ww = w * w;
    const Real scale = 1.F / (uu + (vv + ww));
    const Real nu = uu * scale;
    const Real nv = vv * scale;
    const Real nw = ww * scale;
    return {nu, nu * nu + (nv * nv + nw * nw)};
  }

  static DENDRIX_CELL Real width(const Normal& n, const Coefficients<Scalar>& k) {
    return (1 - 3 * k.delta) + (4 * k.delta) * n.fourth_powers;
  }

  static DENDRIX_CELL Real flux(const Stencil& phase, int axis, const Coefficients<Scalar>& k) {
    const Real along = phase.moved(axis, 1).value() - phase.value();
    const Normal n = normal(along, face_tangent(phase, axis, (axis + 1) % 3),
                            face_tangent(phase, axis, (axis + 2) % 3));
    const Real a = width(n, k);
    return a * along * (a + (16 * k.delta) * (n.first_squared - n.fourth_powers));
  }

  static DENDRIX_CELL Real width(const Stencil& phase, const Coefficients<Scalar>& k) {
    return width(normal(phase.central(0), phase.central(1), phase.central(2)), k);
  }
};

// Biner's textbook scheme: central differences, without ∇a²·∇ψ. It reaches two cells far.
template <int kFolds>
struct Biner {
  static constexpr int kRank = 2;
  static constexpr bool kHasFlux = false;

  // a a′ times the central difference along an axis.
  static DENDRIX_CELL Real twist(const Stencil& phase, int axis, const Coefficients<Scalar>& k) {
    const auto [a, slope] = planar_width<kFolds>(phase.central(0), phase.central(1), 0, k);
    return a * slope * phase.central(axis);
  }

  static DENDRIX_CELL Real divergence(const Stencil& phase, const Coefficients<Scalar>& k) {
    const Real a = Planar<kFolds>::width(phase, k);
    const Real curl = (twist(phase.moved(1, 1), 0, k) - twist(phase.moved(1, -1), 0, k)) -
                      (twist(phase.moved(0, 1), 1, k) - twist(phase.moved(0, -1), 1, k));
    return a * a * phase.laplacian<2>() + 0.25F * curl;
  }
};
