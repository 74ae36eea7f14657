#include "dendrix/field/symmetry.h"

#include <gtest/gtest.h>

#include <set>

namespace dendrix {
namespace {

std::size_t count_orbits(Grid grid, const AxisMap& generator) {
  const std::vector<std::uint32_t> first = representatives(grid, {grid.centre(), {generator}});
  return std::set(first.begin(), first.end()).size();
}

// Burnside's lemma: the mean number of nodes that each turn leaves in place.
TEST(Symmetry, HasAsManyOrbitsAsTheGroupPredicts) {
  EXPECT_EQ(count_orbits({9, 9}, kQuarterTurn), (81 + 1 + 1 + 1) / 4);
  EXPECT_EQ(count_orbits({8, 8}, kQuarterTurn), (64 + 2 + 4 + 2) / 4);
  EXPECT_EQ(count_orbits({8, 5}, kHalfTurn), (40 + 2) / 2);
}

TEST(FoldIndex, WrapsMirrorsOrClamps) {
  EXPECT_EQ(fold_index(-6, 5, Boundary::kPeriodic), 4);
  EXPECT_EQ(fold_index(-1, 5, Boundary::kNoFlux), 1);
  EXPECT_EQ(fold_index(6, 5, Boundary::kNoFlux), 2);
  EXPECT_EQ(fold_index(9, 5, Boundary::kNoFlux), 1);
  EXPECT_EQ(fold_index(9, 5, Boundary::kUnknown), 4);
}

}  // namespace
}  // namespace dendrix
