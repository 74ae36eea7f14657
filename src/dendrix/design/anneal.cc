#include <algorithm>
#include <cmath>
#include <utility>

#include "dendrix/core/parallel.h"
#include "dendrix/design/cooling.internal.h"

namespace dendrix {
namespace {

// A sweep is one try for each point and axis.
constexpr double kFullSweeps = 15'000;
constexpr int kMaxEasyAxes = 8;     // with more, designs go on improving for longer
constexpr int kMaxLatticeAxes = 3;  // with more, annealing finds better designs than lattices
constexpr int kLatticesWinFrom =
    300;  // points: annealing then takes ten times as long to match them

// The work for one design. Its unit, a look at one pair of points, takes about a nanosecond.
struct Plan {
  int starts;
  double sweeps;  // for each start
  double lattice_work;
};

Plan plan_work(int size, int axes, double effort) {
  const double n = size;
  // A handful of points have few arrangements to try.
  const double share = effort * std::clamp(std::pow(n / 10, 6), 0.002, 1.0);
  const double budget = 2e9 * std::sqrt(std::max(n, 50.0) / 100);
  const double work_per_try = 30 + n * (size <= kMaxTabulatedPoints ? 1 : 1 + axes / 8.0);
  const double affordable_sweeps = budget / (work_per_try * n * axes);
  // Small designs freeze into one of a few patterns, so several starts beat one long one.
  const double starts = std::round(std::clamp(16 * std::pow(20 / n, 3), 1.0, 16.0));
  const double patience =
      starts == 1 && size <= kMaxTabulatedPoints && axes > kMaxEasyAxes ? 2.5 : 1;
  return {.starts = static_cast<int>(starts),
          .sweeps = share * patience * std::min(kFullSweeps, affordable_sweeps / starts),
          .lattice_work = share * std::min(budget / 20, 1e6 * n)};
}

// A soft repulsion arranges the points, and that of φ₅₀ settles them.
Hypercube anneal_once(Hypercube cube, double sweeps, Random& random, Progress& progress) {
  const double spacing = std::pow(cube.size(), 1 - 1.0 / cube.axes());  // in levels
  // With few sweeps, only longer and bolder steps get anywhere.
  const double haste = std::max(1.0, 5000 / sweeps);
  const int reach = std::lround(2 + spacing * std::min(0.5, 0.012 * std::sqrt(haste)));
  // In more dimensions, each axis makes up less of a distance.
  const double warmth = std::pow(haste, 0.25) / std::min(cube.axes(), 10);
  const std::int64_t tries = std::llround(sweeps * cube.size() * cube.axes());
  const Cooling arrange{Repulsion::kSoft, 9 * warmth, warmth, tries * 3 / 4, reach};
  const Cooling settle{Repulsion::kHard, 3 * warmth, 0.2 * warmth, tries / 4, reach};
  cube = cool(cube, arrange, random, progress);
  return cool(cube, settle, random, progress);
}

}  // namespace

Hypercube anneal_hypercube(std::span<const int> level_counts, int size, std::uint64_t seed,
                           Progress& progress, double effort) {
  const int axes = static_cast<int>(level_counts.size());
  const Plan plan = plan_work(size, axes, effort);
  const bool try_lattices = axes <= kMaxLatticeAxes && std::ranges::min(level_counts) == size;
  if (try_lattices && size >= kLatticesWinFrom) {
    Random random(seed, "lattice");
    return lattice_hypercube(axes, size, plan.lattice_work, random, progress);
  }
  progress.begin("Designing", 2 * kCoolingTicks * plan.starts);
  std::vector<Hypercube> designs(plan.starts + (try_lattices ? 1 : 0));
  parallel_for(designs.size(), [&](std::size_t index) {
    Random random(seed, "anneal", index);
    designs[index] = std::cmp_less(index, plan.starts)
                         ? anneal_once(random_hypercube(level_counts, size, random), plan.sweeps,
                                       random, progress)
                         : lattice_hypercube(axes, size, plan.lattice_work, random, progress);
  });
  return std::ranges::min(designs, {}, dispersion);
}

}  // namespace dendrix
