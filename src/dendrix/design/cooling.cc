#include <algorithm>
#include <cmath>
#include <numeric>

#include "dendrix/design/cooling.internal.h"

namespace dendrix {
namespace {

// A random walk over designs by the Metropolis rule.
class Walk {
 public:
  Walk(const Hypercube& start, const Cooling& cooling)
      : cooling_(cooling),
        power_(static_cast<int>(cooling.repulsion)),
        size_(start.size()),
        layout_(start),
        best_(start),
        tabulated_(size_ <= kMaxTabulatedPoints),
        distances_((tabulated_ ? size_ : 2) * layout_.padded_size()) {
    for (const Column& column : start.columns) {
      std::vector<int> points(size_);
      std::iota(points.begin(), points.end(), 0);
      std::ranges::stable_sort(points, {}, [&](int point) { return column.levels[point]; });
      // Where points share a level, the next level is further down the list.
      const int reach = std::max(cooling.reach, 2 * (size_ / column.level_count));
      axes_.push_back({std::move(points), std::min(reach, size_ - 1)});
    }
    for (int point = 0; tabulated_ && point < size_; ++point) {
      layout_.distances_from(point, row(point));
    }
  }

  // Measures the design afresh, and rescales its energy to one for each point.
  void rescale() {
    const double separation = layout_.separation(cooling_.repulsion);
    if (separation >= best_separation_) {
      best_ = layout_;
      best_separation_ = separation;
    }
    scale_ = static_cast<float>(separation * std::pow(size_, 1 / power_));
    energy_ = size_;
    level_energy_ = power_ / std::sqrt(scale_);
    best_energy_ = std::pow(scale_ / best_separation_, power_);
  }

  void step(double temperature, Random& random) {
    const int axis = static_cast<int>(random.below(axes_.size()));
    auto& [points, reach] = axes_[axis];
    const std::size_t gap = 1 + random.below(reach), rank = random.below(size_ - gap);
    int &a = points[rank], &b = points[rank + gap];
    float* column = layout_.column(axis);
    if (column[a] == column[b]) return;

    const Swap swap{
        column, a, b, distances_from(a, 0), distances_from(b, 1), layout_.padded_size()};
    const double allowance =
        -temperature * level_energy_ * std::log(static_cast<float>(1 - random.uniform()));
    const double change = kernels_.energy_change(swap, scale_, cooling_.repulsion);
    if (change >= allowance) return;
    if (tabulated_) update_table(swap);
    std::swap(column[a], column[b]);
    std::swap(a, b);
    note_energy(energy_ + change);
  }

  Hypercube best() const { return best_.to_hypercube(); }

 private:
  struct Axis {
    std::vector<int> points;  // in the order of their levels
    int reach;
  };

  float* row(int index) { return &distances_[index * layout_.padded_size()]; }

  float* distances_from(int point, int spare_row) {
    if (tabulated_) return row(point);
    layout_.distances_from(point, row(spare_row));
    return row(spare_row);
  }

  void update_table(const Swap& swap) {
    kernels_.update_distances(swap);
    float* other = row(0);
    for (int point = 0; point < size_; ++point, other += swap.count) {
      other[swap.a] = swap.from_a[point];
      other[swap.b] = swap.from_b[point];
    }
  }

  void note_energy(double energy) {
    energy_ = energy;
    // After a steep fall, what is left of the running sum is round-off.
    if (energy_ >= best_energy_ || energy_ < size_ / 100.0) return;
    best_ = layout_;
    best_energy_ = energy_;
    best_separation_ = scale_ * std::pow(energy_, -1 / power_);
  }

  const PairKernels& kernels_ = pair_kernels();
  Cooling cooling_;
  double power_;
  int size_;
  Layout layout_;
  Layout best_;
  bool tabulated_;
  std::vector<float> distances_;  // squared: [point, point], or two spare rows
  std::vector<Axis> axes_;
  float scale_ = 0;
  double level_energy_ = 0;  // about what a close pair gains by coming one level closer
  double energy_ = 0;
  double best_energy_ = 0;
  double best_separation_ = 0;
};

}  // namespace

Hypercube cool(const Hypercube& start, const Cooling& cooling, Random& random, Progress& progress) {
  Walk walk(start, cooling);
  const std::int64_t tries = cooling.tries / kCoolingTicks;
  // Rescaling looks at every pair, so it must be rare beside the tries.
  const std::int64_t rescale_every = 1 + 4 * start.size() / (tries + 1);
  for (int stage = 0; stage < kCoolingTicks; ++stage) {
    if (stage % rescale_every == 0) walk.rescale();
    const double temperature =
        cooling.hot * std::pow(cooling.cold / cooling.hot, stage / (kCoolingTicks - 1.0));
    for (std::int64_t step = 0; step < tries; ++step) walk.step(temperature, random);
    progress.tick();
  }
  walk.rescale();
  return walk.best();
}

}  // namespace dendrix
