#pragma once

#include <vector>

#include "dendrix/design/hypercube.internal.h"
#include "dendrix/design/pair_kernels.internal.h"

namespace dendrix {

// A hypercube's points as whole coordinates from 0 to size − 1, laid out for the pair kernels.
class Layout {
 public:
  explicit Layout(const Hypercube& cube);

  int size() const { return size_; }
  int padded_size() const { return padded_size_; }
  float* column(int axis) { return &coordinates_[static_cast<std::size_t>(axis) * padded_size_]; }
  const float* column(int axis) const {
    return &coordinates_[static_cast<std::size_t>(axis) * padded_size_];
  }

  Hypercube to_hypercube() const;

  // Fills padded_size() squared distances from `point`: infinite to itself and in the padding.
  void distances_from(int point, float* row) const;

  // (Σ D⁻ᵖ)^(−1/p) over the squared distances D of all pairs: a smooth stand-in for the least of
  // them. Returns early, with some value below `floor`, once it is known to be below.
  double separation(Repulsion repulsion, double floor = 0) const;

 private:
  int size_;
  int padded_size_;
  std::vector<int> level_counts_;
  std::vector<float> coordinates_;  // [axis, point]
};

}  // namespace dendrix
