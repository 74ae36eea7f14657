#include <algorithm>

#include "dendrix/core/parallel.h"
#include "dendrix/design/layout.internal.h"

namespace dendrix {
namespace {

constexpr int kParticles = 100;
constexpr int kIterations = 100;
constexpr int kPatience = 25;  // iterations without a better design
constexpr double kSwapProbability = 0.7;

struct Particle {
  Hypercube cube;
  double separation = 0;  // the larger, the smaller φ₅₀
};

// Gives a random number of points the level that they have in `target`, each by a swap.
void pull(Column& column, const Column& target, Random& random) {
  std::vector<int>& levels = column.levels;
  std::vector<std::size_t> holder(column.level_count);  // one point with each level
  for (std::size_t point = 0; point < levels.size(); ++point) holder[levels[point]] = point;
  for (std::size_t moves = 1 + random.below(levels.size()); moves > 0; --moves) {
    const std::size_t point = random.below(levels.size()), other = holder[target.levels[point]];
    std::swap(levels[point], levels[other]);
    holder[levels[point]] = point;
    holder[levels[other]] = other;
  }
}

// A move is kept only if it improves, so the swarm's current best is also its best ever: the
// algorithm's local and global pulls have the same target.
void move(Particle& particle, const Hypercube& best, Random& random) {
  Hypercube cube = particle.cube;
  for (int axis = 0; axis < cube.axes(); ++axis) {
    Column& column = cube.columns[axis];
    pull(column, best.columns[axis], random);
    pull(column, best.columns[axis], random);
    if (random.uniform() < kSwapProbability) {
      const std::size_t a = random.below(cube.size()), b = random.below(cube.size());
      std::swap(column.levels[a], column.levels[b]);
    }
  }
  const double separation = Layout(cube).separation(Repulsion::kHard, particle.separation);
  if (separation > particle.separation) particle = {std::move(cube), separation};
}

}  // namespace

Hypercube swarm_hypercube(std::span<const int> level_counts, int size, std::uint64_t seed,
                          Progress& progress) {
  progress.begin("Designing", kIterations);
  std::vector<Particle> swarm(kParticles);
  parallel_for(kParticles, [&](std::size_t index) {
    progress.throw_if_cancelled();
    Random random(seed, "particle", index);
    swarm[index].cube = random_hypercube(level_counts, size, random);
    swarm[index].separation = Layout(swarm[index].cube).separation(Repulsion::kHard);
  });
  const auto leader = [&] { return std::ranges::max_element(swarm, {}, &Particle::separation); };
  Particle best = *leader();
  for (int iteration = 0, idle = 0; iteration < kIterations && idle < kPatience; ++iteration) {
    parallel_for(kParticles, [&](std::size_t index) {
      progress.throw_if_cancelled();
      Random random(seed, "move", static_cast<std::size_t>(iteration) * kParticles + index);
      move(swarm[index], best.cube, random);
    });
    idle = leader()->separation > best.separation ? 0 : idle + 1;
    best = *leader();
    progress.tick();
  }
  return best.cube;
}

}  // namespace dendrix
