// What physics-inl.h asks of a back end, as Highway vectors of Scalar. No include guard: kernels.cc
// includes it for each precision and instruction set.

using Tag = hn::ScalableTag<Scalar>;
using BitsTag = hn::Rebind<std::uint32_t, Tag>;
using Real = hn::Vec<Tag>;
using Bits = hn::Vec<BitsTag>;

constexpr std::size_t kLanes = hn::MaxLanes(Tag());

HWY_INLINE Real load(const Scalar* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(Real value, Scalar* to) { hn::StoreU(value, Tag(), to); }
HWY_INLINE Real splat(Scalar value) { return hn::Set(Tag(), value); }

HWY_INLINE Real operator+(Real a, Scalar b) { return a + splat(b); }
HWY_INLINE Real operator-(Real a, Scalar b) { return a - splat(b); }
HWY_INLINE Real operator*(Real a, Scalar b) { return a * splat(b); }
HWY_INLINE Real operator+(Scalar a, Real b) { return splat(a) + b; }
HWY_INLINE Real operator-(Scalar a, Real b) { return splat(a) - b; }
HWY_INLINE Real operator*(Scalar a, Real b) { return splat(a) * b; }
HWY_INLINE Real operator/(Scalar a, Real b) { return splat(a) / b; }

HWY_INLINE Real select(hn::Mask<Tag> which, Real yes, Real no) {
  return hn::IfThenElse(which, yes, no);
}
HWY_INLINE Real abs(Real a) { return hn::Abs(a); }
HWY_INLINE Real sqrt(Real a) { return hn::Sqrt(a); }
HWY_INLINE Real min(Real a, Real b) { return hn::Min(a, b); }
HWY_INLINE Real max(Real a, Real b) { return hn::Max(a, b); }
HWY_INLINE Real copysign(Real size, Real sign) { return hn::CopySign(size, sign); }

HWY_INLINE Bits operator+(Bits a, std::uint32_t b) { return a + hn::Set(BitsTag(), b); }
HWY_INLINE Bits operator*(Bits a, std::uint32_t b) { return a * hn::Set(BitsTag(), b); }
HWY_INLINE Bits operator^(Bits a, std::uint32_t b) { return a ^ hn::Set(BitsTag(), b); }

template <int kCount>
HWY_INLINE Bits shift_right(Bits bits) {
  return hn::ShiftRight<kCount>(bits);
}

// A template, so that only the branch for this precision is compiled.
template <class RealTag = Tag>
HWY_INLINE Real to_real(Bits bits) {
  const auto wholes = hn::BitCast(hn::RebindToSigned<BitsTag>(), bits);
  if constexpr (sizeof(hn::TFromD<RealTag>) == sizeof(float)) {
    return hn::ConvertTo(RealTag(), wholes);
  } else {
    return hn::PromoteTo(RealTag(), wholes);
  }
}
