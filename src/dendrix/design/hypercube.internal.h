#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dendrix/core/progress.h"
#include "dendrix/core/random.h"

namespace dendrix {

// One axis of a Latin hypercube. Each of its levels is used equally often, to within one.
struct Column {
  int level_count;          // the number of points for a range; fewer for most choices
  std::vector<int> levels;  // of each point
};

// Has one axis or more.
struct Hypercube {
  std::vector<Column> columns;

  int size() const { return static_cast<int>(columns.front().levels.size()); }
  int axes() const { return static_cast<int>(columns.size()); }
};

// Of `size` distinct points, which the levels must allow.
Hypercube random_hypercube(std::span<const int> level_counts, int size, Random& random);

// φ₅₀ = (Σ d⁻⁵⁰)^(1/50) over all pairs in the unit cube: smaller is better.
double dispersion(const Hypercube& cube);

// The optimisers take two axes or more and three points or more. Their work depends only on these
// numbers, so a seed always gives the same design.

// Simulated annealing. `effort` scales the work.
Hypercube anneal_hypercube(std::span<const int> level_counts, int size, std::uint64_t seed,
                           Progress& progress, double effort = 1);

// The best lattice found after looking at about `work` pairs of points.
Hypercube lattice_hypercube(int axes, int size, double work, Random& random, Progress& progress);

// The discrete particle swarm of Garate-Perez et al., arXiv 2603.00093, Algorithm 1.
Hypercube swarm_hypercube(std::span<const int> level_counts, int size, std::uint64_t seed,
                          Progress& progress);

}  // namespace dendrix
