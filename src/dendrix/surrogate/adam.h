#pragma once

#include <cmath>
#include <span>
#include <vector>

namespace dendrix {

// The optimiser of Kingma and Ba for one array, with the constants of PennyLane's AdamOptimizer and
// decoupled weight decay. With no decay, a weight whose slope is always 0 stays as it is.
template <class Real>
class Adam {
 public:
  void step(std::span<Real> weights, std::span<const Real> slopes, Real rate, Real decay = 0) {
    means_.resize(weights.size());
    squares_.resize(weights.size());
    ++steps_;
    const Real unbiased =
        std::sqrt(1 - std::pow(kSquareMemory, steps_)) / (1 - std::pow(kMeanMemory, steps_));
    for (std::size_t k = 0; k < weights.size(); ++k) {
      means_[k] = flushed(kMeanMemory * means_[k] + (1 - kMeanMemory) * slopes[k]);
      squares_[k] =
          flushed(kSquareMemory * squares_[k] + (1 - kSquareMemory) * slopes[k] * slopes[k]);
      const Real change = unbiased * means_[k] / (std::sqrt(squares_[k]) + Real{1e-8});
      weights[k] -= rate * (change + decay * weights[k]);
    }
  }

 private:
  static constexpr Real kMeanMemory = 0.9;
  static constexpr Real kSquareMemory = 0.99;

  // An idle weight's moments would otherwise sink to subnormal numbers, which are slow.
  static Real flushed(Real moment) { return moment + Real{1e-20} - Real{1e-20}; }

  std::vector<Real> means_;
  std::vector<Real> squares_;
  int steps_ = 0;
};

}  // namespace dendrix
