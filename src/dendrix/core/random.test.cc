#include "dendrix/core/random.h"

#include <gtest/gtest.h>

#include <set>

namespace dendrix {
namespace {

TEST(Random, EachNameGivesItsOwnStream) {
  std::set<std::uint64_t> firsts;
  for (int seed = 0; seed < 30; ++seed) {
    for (int index = 0; index < 30; ++index) {
      for (const char* purpose : {"ab", "ba"}) firsts.insert(Random(seed, purpose, index).bits());
    }
  }
  EXPECT_EQ(firsts.size(), 30 * 30 * 2);
}

TEST(Random, HasTheMomentsOfItsDistributions) {
  constexpr int kDraws = 100'000;
  Random random(1, "moments");
  double uniform = 0, die = 0, normal = 0, normal_squared = 0;
  for (int draw = 0; draw < kDraws; ++draw) {
    uniform += random.uniform();
    die += random.below(6);
    normal += random.normal();
    normal_squared += std::pow(random.normal(), 2);
  }
  EXPECT_NEAR(uniform / kDraws, 0.5, 0.004);
  EXPECT_NEAR(die / kDraws, 2.5, 0.02);
  EXPECT_NEAR(normal / kDraws, 0, 0.013);
  EXPECT_NEAR(normal_squared / kDraws, 1, 0.018);
}

}  // namespace
}  // namespace dendrix
