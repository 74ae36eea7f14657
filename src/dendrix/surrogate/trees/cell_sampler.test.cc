#include "dendrix/surrogate/trees/cell_sampler.h"

#include <numeric>
#include <set>

#include "dendrix/surrogate/testing.internal.h"

namespace dendrix {
namespace {

// The features are the cell's index.
Examples drawn_from(const Problem& problem, std::size_t total) {
  const std::vector runs{ellipse_run(problem, {{"a", 10}, {"b", 8}})};
  const auto rows_of = [](std::span<const std::uint32_t> cells) {
    return Matrix(cells.size(), std::vector<float>(cells.begin(), cells.end()));
  };
  return CellSampler(problem, Sector::kExact, pointers(runs))
      .draw(runs[0], total, rows_of, Random(1, "cells"));
}

TEST(CellSampler, TakesEveryCellOfASmallGridOnce) {
  const Examples examples = drawn_from(ellipse_problem({}), 1000);
  const std::span<const float> cells = examples.inputs.values();
  EXPECT_EQ(cells.size(), 24 * 20);
  EXPECT_EQ(std::set(cells.begin(), cells.end()).size(), 24 * 20);
}

TEST(CellSampler, FindsACrystalThatIsLostInItsGrid) {
  const std::vector<float> targets = drawn_from(ellipse_problem({}, {400, 300}), 1000).targets;
  const double share = std::numbers::pi * 10 * 8 / (400 * 300);
  EXPECT_EQ(targets.size(), 1000);
  EXPECT_GT(std::reduce(targets.begin(), targets.end()), 20 * share * 1000);
}

}  // namespace
}  // namespace dendrix
