#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "dendrix/design/hypercube.internal.h"
#include "dendrix/design/layout.internal.h"

namespace dendrix {
namespace {

// Balanced and distinct, but regular: each axis cycles through its levels, and slips by one
// whenever it would otherwise repeat a point.
Hypercube cyclic_hypercube(std::span<const int> level_counts, int size) {
  Hypercube cube;
  std::int64_t period = 1;  // of the axes so far
  for (const int level_count : level_counts) {
    const std::int64_t slip = std::lcm(period, level_count);
    std::vector<int> levels(size);
    for (int point = 0; point < size; ++point) {
      levels[point] = (point + point % (period * level_count) / slip) % level_count;
    }
    cube.columns.push_back({level_count, std::move(levels)});
    if (period < size) period *= level_count;
  }
  return cube;
}

// Swaps levels at random, wherever that repeats no point.
void stir(Hypercube& cube, Random& random) {
  constexpr int kPasses = 4;
  // A point's hash is the sum of its levels' hashes, so a swap updates it at once.
  const auto hash = [](int axis, int level) { return Random(axis, "level", level).bits(); };
  std::vector<std::uint64_t> hashes(cube.size());
  for (int axis = 0; axis < cube.axes(); ++axis) {
    for (int a = 0; a < cube.size(); ++a) hashes[a] += hash(axis, cube.columns[axis].levels[a]);
  }
  std::unordered_set<std::uint64_t> present(hashes.begin(), hashes.end());
  for (int turn = 0; turn < kPasses * cube.axes(); ++turn) {
    const int axis = turn % cube.axes();
    std::vector<int>& levels = cube.columns[axis].levels;
    for (std::size_t a = 0; a < levels.size(); ++a) {
      const std::size_t b = random.below(levels.size());
      const std::uint64_t change = hash(axis, levels[b]) - hash(axis, levels[a]);
      if (present.contains(hashes[a] + change) || present.contains(hashes[b] - change)) continue;
      present.erase(hashes[a]);
      present.erase(hashes[b]);
      present.insert({hashes[a] += change, hashes[b] -= change});
      std::swap(levels[a], levels[b]);
    }
  }
}

}  // namespace

Hypercube random_hypercube(std::span<const int> level_counts, int size, Random& random) {
  Hypercube cube = cyclic_hypercube(level_counts, size);
  // One axis with a level for each point keeps them distinct, whatever the others do.
  const bool always_distinct = std::ranges::max(level_counts) == size;
  for (Column& column : cube.columns) {
    std::vector<int> names(column.level_count);
    std::iota(names.begin(), names.end(), 0);
    random.shuffle(names);
    for (int& level : column.levels) level = names[level];
    if (always_distinct) random.shuffle(column.levels);
  }
  if (!always_distinct) stir(cube, random);
  return cube;
}

double dispersion(const Hypercube& cube) {
  return (cube.size() - 1) / std::sqrt(Layout(cube).separation(Repulsion::kHard));
}

}  // namespace dendrix
