// The periodic designs of van Dam, Husslage, den Hertog and Melissen, which hold the records in two
// and three dimensions: point i has level i on the first axis, and on each other axis a level that
// advances by a fixed step and wraps around.

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "dendrix/design/hypercube.internal.h"

namespace dendrix {
namespace {

constexpr int kTriesPerStart = 400;

struct Progression {
  int modulus;  // the size, or one more
  int step;
  int slip;  // added whenever the steps alone would repeat a level
  int first;
};

Progression random_progression(int size, Random& random) {
  const auto below = [&](int count) { return static_cast<int>(random.below(count)); };
  for (;;) {
    const int step = 1 + below(size - 1);
    if (below(4) == 0 && std::gcd(step, size + 1) == 1) return {size + 1, step, 0, step};
    const std::array slips{1, size - 1, size + 1 - step, below(size)};
    const int slip = slips[below(slips.size())];
    if (std::gcd(std::gcd(step, size), slip) == 1) return {size, step, slip, below(size)};
  }
}

class LatticeSearch {
 public:
  LatticeSearch(int axes, int size)
      : size_(size),
        spacing_(std::pow(size, 1 - 1.0 / axes)),
        cube_{std::vector(axes, Column{size, std::vector<int>(size)})} {
    std::iota(cube_.columns[0].levels.begin(), cube_.columns[0].levels.end(), 0);
  }

  // From a random lattice, keeps each change of one axis that lowers the energy, and returns that.
  double descend(Random& random, Progress& progress) {
    std::vector<Progression> kept(cube_.axes());
    for (int axis = 1; axis < cube_.axes(); ++axis) {
      lay(axis, kept[axis] = random_progression(size_, random));
    }
    double lowest = energy(std::numeric_limits<double>::infinity());
    for (int attempt = 0; attempt < kTriesPerStart; ++attempt) {
      progress.throw_if_cancelled();
      const int axis = 1 + static_cast<int>(random.below(cube_.axes() - 1));
      Progression trial = random_progression(size_, random);
      if (random.below(4) == 0 && kept[axis].modulus == size_) {
        trial = {size_, kept[axis].step, kept[axis].slip, trial.first};
      }
      lay(axis, trial);
      if (const double tried = energy(lowest); tried < lowest) {
        lowest = tried;
        kept[axis] = trial;
      } else {
        lay(axis, kept[axis]);
      }
    }
    return lowest;
  }

  const Hypercube& cube() const { return cube_; }
  double work() const { return work_; }

 private:
  void lay(int axis, const Progression& progression) {
    const auto [modulus, step, slip, first] = progression;
    const int period = modulus / std::gcd(step, modulus);
    int value = first, until_slip = period;
    for (int& level : cube_.columns[axis].levels) {
      level = value - (modulus - size_);  // the longer cycle never reaches 0
      value += step;
      if (--until_slip == 0) {
        value = (value + slip) % modulus;
        until_slip = period;
      }
      if (value >= modulus) value -= modulus;
    }
    work_ += size_ / 2.0;
  }

  // Σ d⁻⁵⁰ in units of the spacing, or at least `bound`. Points far apart in order add nothing.
  double energy(double bound) {
    const int window = static_cast<int>(1.5 * spacing_) + 1;
    double sum = 0;
    for (int a = 0; a < size_ && sum < bound; ++a) {
      for (int b = a + 1; b < std::min(size_, a + window); ++b) {
        double squared = 0;
        for (const Column& column : cube_.columns) {
          const double gap = column.levels[a] - column.levels[b];
          squared += gap * gap;
        }
        if (squared < window * static_cast<double>(window)) {
          sum += std::pow(spacing_ * spacing_ / squared, 25);
        }
      }
      work_ += window;
    }
    return sum;
  }

  int size_;
  double spacing_;
  Hypercube cube_;
  double work_ = 0;
};

}  // namespace

Hypercube lattice_hypercube(int axes, int size, double work, Random& random, Progress& progress) {
  LatticeSearch search(axes, size);
  double lowest = search.descend(random, progress);
  Hypercube best = search.cube();
  while (search.work() < work) {
    if (const double energy = search.descend(random, progress); energy < lowest) {
      lowest = energy;
      best = search.cube();
    }
  }
  random.shuffle(best.columns);
  return best;
}

}  // namespace dendrix
