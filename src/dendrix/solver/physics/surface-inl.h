// The anisotropic surface term ∇·F. Part of physics-inl.h, so it has no include guard.
//
// A surface with kHasFlux gives the gradient on the face towards the next cell along an axis, and
// from that the flux through it; ∇·F is the sum over axes of (that flux − the flux of the cell
// before). These are two steps so that a back end can overlap one cell's with the next cell's. Any
// other surface gives ∇·F itself.

// Added to a squared gradient, so that a flat field has the angle 0.
constexpr Scalar kFlat = 1e-24;
constexpr Scalar kRootOfFlat = 1e-12;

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

// kFolds is j for the two usual crystals, whose harmonics have short forms, or else one of these.
constexpr int kEvenFolds = 0;
constexpr int kOddFolds = 1;

// A gradient along an axis and a quarter turn on, with the one division that its angle needs.
struct Gradient {
  Real along;
  Real across;
  Real quotient;  // across / |gradient|², or for odd j, 1 / |gradient|
};

template <int kFolds>
DENDRIX_CELL Gradient planar_gradient(Real along, Real across) {
  const Real squared = across * across + (along * along + kFlat);
  return {along, across, kFolds == kOddFolds ? 1.F / sqrt(squared) : across / squared};
}

// exp(ijθ), divided by 8 for four folds and by 32 for six.
template <int kFolds>
DENDRIX_CELL Complex harmonic(const Gradient& g, int folds) {
  if (kFolds == kOddFolds) {
    return power({(g.along + kRootOfFlat) * g.quotient, g.across * g.quotient}, folds);
  }
  const Real c = 0.5F - g.across * g.quotient;  // half of cos 2θ
  const Real s = g.along * g.quotient;          // half of sin 2θ
  if (kFolds == 4) return {0.125F - s * s, s * c};
  if (kFolds == 6) return {c * (0.0625F - s * s), s * (0.1875F - s * s)};
  return power({c + c, s + s}, folds / 2);
}

// 1 + δ cos j(θ − θ₀), for a gradient whose angle is measured from `axis`.
template <int kFolds>
DENDRIX_CELL Width planar_width(const Gradient& g, int axis, const Coefficients<Scalar>& k) {
  const Scalar strength = (kFolds == 4 ? 8 : kFolds == 6 ? 32 : 1) * k.delta;
  const Scalar c = strength * k.turn_cos[axis];
  const Scalar s = strength * k.turn_sin[axis];
  const Scalar j = k.folds;
  const Complex wave = harmonic<kFolds>(g, k.folds);
  return {(1.F + c * wave.re) + s * wave.im, (j * s) * wave.re - (j * c) * wave.im};
}

template <int kFolds>
DENDRIX_CELL Width width_at_node(const Stencil& phase, const Coefficients<Scalar>& k) {
  return planar_width<kFolds>(planar_gradient<kFolds>(phase.central(0), phase.central(1)), 0, k);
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

  static DENDRIX_CELL Gradient face(const Stencil& phase, int axis) {
    // A quarter turn from +y is −x.
    return planar_gradient<kFolds>(phase.forward(axis),
                                   face_tangent(phase, axis, 1 - axis) * (axis == 0 ? 1.F : -1.F));
  }

  static DENDRIX_CELL Real flux(const Gradient& g, int axis, const Coefficients<Scalar>& k) {
    const auto [a, slope] = planar_width<kFolds>(g, axis, k);
    return a * (a * g.along - slope * g.across);
  }

  static DENDRIX_CELL Real width(const Stencil& phase, const Coefficients<Scalar>& k) {
    return width_at_node<kFolds>(phase, k).a;
  }
};

// The conservative scheme in 3D: a = 1 − 3δ + 4δ Σnᵢ⁴.
struct Cubic {
  static constexpr int kRank = 3;
  static constexpr bool kHasFlux = true;

  struct Face {
    Real along;
    Real others;  // the sum of the other two components' fourth powers
    Real scale;   // 1 / |gradient|²
  };

  static DENDRIX_CELL Face gradient(Real along, Real v, Real w) {
    const Real vv = v * v;
    const Real ww = w * w;
    return {along, vv * vv + ww * ww, 1.F / ((vv + ww) + (along * along + kFlat))};
  }

  static DENDRIX_CELL Face face(const Stencil& phase, int axis) {
    return gradient(phase.forward(axis), face_tangent(phase, axis, (axis + 1) % 3),
                    face_tangent(phase, axis, (axis + 2) % 3));
  }

  // The normal's squared component along the axis, and Σnᵢ⁴.
  static DENDRIX_CELL Real squared(const Face& g) { return (g.along * g.along + kFlat) * g.scale; }
  static DENDRIX_CELL Real fourth_powers(const Face& g) {
    return squared(g) * squared(g) + g.others * g.scale * g.scale;
  }

  static DENDRIX_CELL Real width(const Face& g, const Coefficients<Scalar>& k) {
    return (1 - 3 * k.delta) + (4 * k.delta) * fourth_powers(g);
  }

  static DENDRIX_CELL Real flux(const Face& g, int /*axis*/, const Coefficients<Scalar>& k) {
    const Real a = width(g, k);
    return a * g.along * (a + (16 * k.delta) * (squared(g) - fourth_powers(g)));
  }

  static DENDRIX_CELL Real width(const Stencil& phase, const Coefficients<Scalar>& k) {
    return width(gradient(phase.central(0), phase.central(1), phase.central(2)), k);
  }
};

// Biner's textbook scheme: central differences, without ∇a²·∇ψ. It reaches two cells far.
template <int kFolds>
struct Biner {
  static constexpr int kRank = 2;
  static constexpr bool kHasFlux = false;

  // a a′ times the central difference along an axis.
  static DENDRIX_CELL Real twist(const Stencil& phase, int axis, const Coefficients<Scalar>& k) {
    const auto [a, slope] = width_at_node<kFolds>(phase, k);
    return a * slope * phase.central(axis);
  }

  static DENDRIX_CELL Real divergence(const Stencil& phase, const Coefficients<Scalar>& k) {
    const Real a = width_at_node<kFolds>(phase, k).a;
    const Real curl = (twist(phase.moved(1, 1), 0, k) - twist(phase.moved(1, -1), 0, k)) -
                      (twist(phase.moved(0, 1), 1, k) - twist(phase.moved(0, -1), 1, k));
    return a * a * phase.laplacian<2>() + 0.25F * curl;
  }
};
