// Compiles the physics for each precision and instruction set, and picks one when it runs.

#include <algorithm>
#include <array>

#include "dendrix/solver/cpu/kernels.internal.h"
#include "dendrix/solver/cpu/targets.internal.h"
#include "dendrix/solver/solver.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dendrix/solver/cpu/kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#define DENDRIX_CELL HWY_INLINE

HWY_BEFORE_NAMESPACE();
namespace dendrix::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

namespace single_precision {
using Scalar = float;
#include "dendrix/solver/cpu/real-inl.h"
#include "dendrix/solver/physics/physics-inl.h"
#include "dendrix/solver/cpu/flags-inl.h"
#include "dendrix/solver/cpu/sweep-inl.h"
}  // namespace single_precision

namespace double_precision {
using Scalar = double;
#include "dendrix/solver/cpu/real-inl.h"
#include "dendrix/solver/physics/physics-inl.h"
#include "dendrix/solver/cpu/flags-inl.h"
#include "dendrix/solver/cpu/sweep-inl.h"
}  // namespace double_precision
// clang-format on

Kernels<float> single_kernels(const Problem& problem) { return single_precision::kernels(problem); }
Kernels<double> double_kernels(const Problem& problem) {
  return double_precision::kernels(problem);
}
std::int64_t target() { return HWY_TARGET; }

}  // namespace dendrix::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dendrix {
namespace cpu {

HWY_EXPORT(single_kernels);
HWY_EXPORT(double_kernels);
HWY_EXPORT(target);

template <>
Kernels<float> kernels_for(const Problem& problem) {
  return HWY_DYNAMIC_DISPATCH(single_kernels)(problem);
}

template <>
Kernels<double> kernels_for(const Problem& problem) {
  return HWY_DYNAMIC_DISPATCH(double_kernels)(problem);
}

std::int64_t chosen_target() { return HWY_DYNAMIC_DISPATCH(target)(); }

}  // namespace cpu

std::string instruction_set() {
  const std::int64_t target = cpu::chosen_target();
  return target == HWY_AVX3 ? "AVX-512" : hwy::TargetName(target);
}

}  // namespace dendrix
#endif
