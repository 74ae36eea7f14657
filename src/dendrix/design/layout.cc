#include <algorithm>
#include <cmath>
#include <limits>

#include "dendrix/design/layout.internal.h"

namespace dendrix {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();

int padded(int count) { return (count + kLanes - 1) / kLanes * kLanes; }

}  // namespace

Layout::Layout(const Hypercube& cube)
    : size_(cube.size()),
      padded_size_(padded(size_)),
      coordinates_(cube.columns.size() * padded_size_) {
  for (int axis = 0; axis < cube.axes(); ++axis) {
    const auto& [level_count, levels] = cube.columns[axis];
    level_counts_.push_back(level_count);
    const double step = (size_ - 1.0) / (level_count - 1);
    std::ranges::transform(levels, column(axis),
                           [&](int level) { return std::round(level * step); });
  }
}

Hypercube Layout::to_hypercube() const {
  Hypercube cube;
  for (const int level_count : level_counts_) {
    const float* coordinates = column(cube.axes());
    const double step = (size_ - 1.0) / (level_count - 1);
    std::vector<int> levels(size_);
    for (int point = 0; point < size_; ++point)
      levels[point] = std::lround(coordinates[point] / step);
    cube.columns.push_back({level_count, std::move(levels)});
  }
  return cube;
}

void Layout::distances_from(int point, float* row) const {
  pair_kernels().distances(column(0), std::ssize(level_counts_), padded_size_, point, padded_size_,
                           row);
  std::fill(row + size_, row + padded_size_, kInfinity);
  row[point] = kInfinity;
}

double Layout::separation(Repulsion repulsion, double floor) const {
  const PairKernels& kernels = pair_kernels();
  const double power = static_cast<int>(repulsion);
  std::vector<float> row(padded_size_);
  // The sum is kept relative to the closest pair so far: D⁻²⁵ itself would underflow.
  float closest = kInfinity;
  double sum = 0;
  for (int point = 1; point < size_ && closest >= floor; ++point) {
    const int count = padded(point);
    kernels.distances(column(0), std::ssize(level_counts_), padded_size_, point, count, row.data());
    std::fill(row.data() + point, row.data() + count, kInfinity);
    if (const float least = kernels.least(row.data(), count); least < closest) {
      if (least == 0) return 0;
      sum *= std::pow(least / static_cast<double>(closest), power);
      closest = least;
    }
    sum += kernels.energy(row.data(), count, closest, repulsion);
  }
  return closest * std::pow(sum, -1 / power);
}

}  // namespace dendrix
