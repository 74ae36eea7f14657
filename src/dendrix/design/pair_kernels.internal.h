#pragma once

namespace dendrix {

// Counts are multiples of this. Sums run in this many lanes on every instruction set, so that all
// of them round alike.
inline constexpr int kLanes = 8;

// The power p of a pair's energy (scale/D)ᵖ, where D is its squared distance.
enum class Repulsion {
  kSoft = 12,
  kHard = 25,  // that of φ₅₀
};

// An exchange of two points' coordinates along one axis.
struct Swap {
  const float* column;  // every point's coordinate, before the exchange
  int a;
  int b;
  float* from_a;  // squared distances to every point
  float* from_b;
  int count;
};

// The inner loops of the design optimisers.
struct PairKernels {
  // Squared distances from `point` to the first `count` points, whose axes are `stride` apart.
  void (*distances)(const float* coordinates, int axes, int stride, int point, int count,
                    float* row);
  float (*least)(const float* row, int count);
  float (*energy)(const float* row, int count, float scale, Repulsion repulsion);
  float (*energy_change)(const Swap& swap, float scale, Repulsion repulsion);
  // Brings from_a and from_b to what they will be after the exchange.
  void (*update_distances)(const Swap& swap);
};

// Those for the best instruction set that this processor has.
const PairKernels& pair_kernels();

}  // namespace dendrix
