#include <algorithm>
#include <boost/random/binomial_distribution.hpp>
#include <cstdint>
#include <limits>

#include "dendrix/quantum/simulator.h"

namespace dendrix {
namespace {

// Random as an engine for Boost, whose distributions are the same on every platform.
struct Engine {
  using result_type = std::uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
  result_type operator()() const { return random.bits(); }

  Random& random;
};

}  // namespace

double sample_expectation(double expectation, int shots, Random& random) {
  const double chance = std::clamp((1 + expectation) / 2, 0.0, 1.0);
  Engine engine{random};
  return 2.0 * boost::random::binomial_distribution<std::int64_t>(shots, chance)(engine) / shots -
         1;
}

}  // namespace dendrix
