#include "dendrix/report/inverse_search.h"

#include <gtest/gtest.h>

namespace dendrix {
namespace {

const ParameterSpace kPlane({Parameter::range("x", 0, 4), Parameter::choice("k", {1, 2}),
                             Parameter::range("y", 0, 4)});

// Zero at x·y = `product` and x − y = 1.
Residuals hyperbola(double product, double scale) {
  return [=](std::span<const Point> points) {
    std::vector<std::vector<double>> residuals;
    for (const Point& point : points) {
      const double x = point.at("x"), y = point.at("y");
      residuals.push_back({scale * (x * y - product), x - y - 1});
    }
    return residuals;
  };
}

TEST(Descend, ReachesTheJudgesZeroWithAGuideThatIsWrong) {
  const Residuals judge = hyperbola(6, 1);
  std::vector<Trial> trials = try_points(judge, {{Point{{"x", 1}, {"k", 2}, {"y", 3}}}});
  descend(trials, kPlane, hyperbola(4, 1.3), judge, 15);
  EXPECT_NEAR(trials[0].point.at("x"), 3, 1e-3);
  EXPECT_NEAR(trials[0].point.at("y"), 2, 1e-3);
  EXPECT_EQ(trials[0].point.at("k"), 2);
}

TEST(BestDistinct, SkipsTheNeighboursOfABetterTrial) {
  const auto trial = [](double x, double misfit) {
    return Trial{{{"x", x}, {"k", 1}, {"y", 0}}, {misfit}};
  };
  const auto kept = best_distinct({trial(3, 0.3), trial(1.1, 0.2), trial(1, 0.1)}, kPlane, 3, 0.1);
  ASSERT_EQ(kept.size(), 2);
  EXPECT_EQ(kept[0].point.at("x"), 1);
  EXPECT_EQ(kept[1].point.at("x"), 3);
}

}  // namespace
}  // namespace dendrix
