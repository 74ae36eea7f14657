#pragma once

// The kernels' bodies, for nvcc and for the emulator that tests them on the host. Each takes a
// Block:
//
//   unsigned index(), count()  which of its run's blocks this is, and how many there are
//   unsigned run(), threads()
//   void each_thread(work)     calls work(thread) for every thread
//   void barrier()             no thread goes on until all have come

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "dendrix/solver/cuda/launch.internal.h"

#ifdef __CUDACC__
#define DENDRIX_CELL __device__ __forceinline__
#define DENDRIX_UNROLL _Pragma("unroll")
#else
#define DENDRIX_CELL inline
#define DENDRIX_UNROLL
#endif

namespace dendrix::cuda {

struct Strip {
  unsigned column;
  unsigned row;
  unsigned layer;  // its first
  int length;      // 0 for a thread that has none
};

DENDRIX_CELL Strip strip_at(const Tiling& tiling, unsigned index) {
  const unsigned line = index / tiling.band_width;
  const unsigned stack = line / tiling.rows;
  const unsigned column = stack % tiling.bands * tiling.band_width + index % tiling.band_width;
  const unsigned layer = stack / tiling.bands * tiling.strip_length;
  if (index >= tiling.strips || column >= tiling.columns) return {};
  const unsigned left = tiling.layers - layer;
  return {column, line % tiling.rows, layer,
          static_cast<int>(left < tiling.strip_length ? left : tiling.strip_length)};
}

// clang-format off
namespace single_precision {
using Scalar = float;
#include "dendrix/solver/cuda/real-inl.h"
#include "dendrix/solver/physics/physics-inl.h"
#include "dendrix/solver/cuda/strip-inl.h"
#include "dendrix/solver/cuda/blocks-inl.h"
}  // namespace single_precision

namespace double_precision {
using Scalar = double;
#include "dendrix/solver/cuda/real-inl.h"
#include "dendrix/solver/physics/physics-inl.h"
#include "dendrix/solver/cuda/strip-inl.h"
#include "dendrix/solver/cuda/blocks-inl.h"
}  // namespace double_precision
// clang-format on

template <class Scalar>
using Bodies = std::conditional_t<std::is_same_v<Scalar, float>, single_precision::Bodies,
                                  double_precision::Bodies>;

}  // namespace dendrix::cuda
