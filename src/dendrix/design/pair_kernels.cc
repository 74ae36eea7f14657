#define HWY_TARGET_INCLUDE "dendrix/design/pair_kernels.cc"
#include <hwy/foreach_target.h>  // before highway.h
#include <hwy/highway.h>

#include <array>

#include "dendrix/design/pair_kernels.internal.h"

HWY_BEFORE_NAMESPACE();
namespace dendrix::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, kLanes> kTag;
constexpr int kWidth = hn::MaxLanes(kTag);
using Floats = hn::Vec<decltype(kTag)>;

Floats load(const float* values) { return hn::LoadU(kTag, values); }
Floats all(float value) { return hn::Set(kTag, value); }

template <class Term>
HWY_INLINE float sum(int count, const Term& term) {
  std::array<float, kLanes> sums{};
  for (int first = 0; first < count; first += kLanes) {
    for (int lane = 0; lane < kLanes; lane += kWidth) {
      hn::StoreU(load(&sums[lane]) + term(first + lane), kTag, &sums[lane]);
    }
  }
  return ((sums[0] + sums[4]) + (sums[1] + sums[5])) + ((sums[2] + sums[6]) + (sums[3] + sums[7]));
}

template <Repulsion kRepulsion>
HWY_INLINE Floats pair_energy(Floats squared_distance, float scale) {
  // The bounds keep the 25th power a normal, finite number.
  const Floats x = hn::Clamp(all(scale) / squared_distance, all(0.1F), all(16));
  const Floats x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
  return kRepulsion == Repulsion::kSoft ? x8 * x4 : (x8 * x8) * (x8 * x);
}

// What the swap adds to a's squared distances to the points from `first` on, and takes from b's.
HWY_INLINE Floats shift(const Swap& swap, int first) {
  const float a = swap.column[swap.a], b = swap.column[swap.b];
  const Floats other = load(swap.column + first), index = hn::Iota(kTag, 0) + all(first);
  return hn::IfThenZeroElse(hn::Or(index == all(swap.a), index == all(swap.b)),
                            all(b - a) * (all(a + b) - (other + other)));
}

void distances(const float* coordinates, int axes, int stride, int point, int count, float* row) {
  for (int first = 0; first < count; first += kWidth) {
    Floats squared = all(0);
    const float* column = coordinates;
    for (int axis = 0; axis < axes; ++axis, column += stride) {
      const Floats gap = load(column + first) - all(column[point]);
      squared += gap * gap;
    }
    hn::StoreU(squared, kTag, row + first);
  }
}

float least(const float* row, int count) {
  Floats lowest = load(row);
  for (int first = kWidth; first < count; first += kWidth)
    lowest = hn::Min(lowest, load(row + first));
  return hn::ReduceMin(kTag, lowest);
}

float energy(const float* row, int count, float scale, Repulsion repulsion) {
  return sum(count, [&](int first) HWY_ATTR {
    return repulsion == Repulsion::kSoft ? pair_energy<Repulsion::kSoft>(load(row + first), scale)
                                         : pair_energy<Repulsion::kHard>(load(row + first), scale);
  });
}

template <Repulsion kRepulsion>
float energy_change(const Swap& swap, float scale) {
  const auto change = [&](Floats before, Floats after) HWY_ATTR {
    return pair_energy<kRepulsion>(after, scale) - pair_energy<kRepulsion>(before, scale);
  };
  return sum(swap.count, [&](int first) HWY_ATTR {
    const Floats a = load(swap.from_a + first), b = load(swap.from_b + first);
    const Floats by = shift(swap, first);
    return change(a, a + by) + change(b, b - by);
  });
}

float energy_change(const Swap& swap, float scale, Repulsion repulsion) {
  return repulsion == Repulsion::kSoft ? energy_change<Repulsion::kSoft>(swap, scale)
                                       : energy_change<Repulsion::kHard>(swap, scale);
}

void update_distances(const Swap& swap) {
  const Swap fixed = swap;  // a copy, which the stores below cannot alias
  for (int first = 0; first < fixed.count; first += kWidth) {
    const Floats by = shift(fixed, first);
    hn::StoreU(load(fixed.from_a + first) + by, kTag, fixed.from_a + first);
    hn::StoreU(load(fixed.from_b + first) - by, kTag, fixed.from_b + first);
  }
}

const PairKernels* kernels() {
  static constexpr PairKernels kKernels{distances, least, energy, energy_change, update_distances};
  return &kKernels;
}

}  // namespace
}  // namespace dendrix::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dendrix {

HWY_EXPORT(kernels);

const PairKernels& pair_kernels() { return *HWY_DYNAMIC_DISPATCH(kernels)(); }

}  // namespace dendrix
#endif
