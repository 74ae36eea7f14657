// What physics-inl.h asks of a back end, for one cell a thread. No include guard: bodies.internal.h
// includes it for each precision.

using Real = Scalar;
using Bits = std::uint32_t;

DENDRIX_CELL Real load(const Scalar* from) { return *from; }
DENDRIX_CELL Real splat(Scalar value) { return value; }
DENDRIX_CELL Real select(bool which, Real yes, Real no) { return which ? yes : no; }
DENDRIX_CELL Real abs(Real a) { return std::fabs(a); }
DENDRIX_CELL Real sqrt(Real a) { return std::sqrt(a); }
DENDRIX_CELL Real min(Real a, Real b) { return std::fmin(a, b); }
DENDRIX_CELL Real max(Real a, Real b) { return std::fmax(a, b); }
DENDRIX_CELL Real copysign(Real size, Real sign) { return std::copysign(size, sign); }
DENDRIX_CELL Real to_real(Bits bits) { return static_cast<Real>(bits); }

template <int kCount>
DENDRIX_CELL Bits shift_right(Bits bits) {
  return bits >> kCount;
}
