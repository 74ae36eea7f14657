#include "dendrix/report/chart.h"

#include <gmock/gmock.h>

#include <cmath>

#include "dendrix/core/random.h"

namespace dendrix {
namespace {

TEST(AxisTicks, AreRoundNumbers) {
  EXPECT_THAT(axis_ticks(70, 106), testing::ElementsAre(70, 80, 90, 100, 110));
}

TEST(AxisTicks, SpanAnyRangeWithAFew) {
  Random random(1, "ticks");
  for (int trial = 0; trial < 500; ++trial) {
    const double scale = std::pow(10, 20 * random.uniform() - 10), low = scale * random.normal();
    const double high = trial % 10 == 0 ? low : low + scale * random.uniform();
    const std::vector<double> ticks = axis_ticks(low, high);
    EXPECT_THAT(ticks.size(), testing::AllOf(testing::Ge(3), testing::Le(7)));
    EXPECT_LE(ticks.front(), low);
    EXPECT_GE(ticks.back(), high);
  }
}

TEST(Chart, TakesAnyNumbers) {
  for (const double odd : {1.7e308, 5e-324, double{NAN}, double{-INFINITY}}) {
    const Value drawn = lay_out({"", "x", "y", {{"runs", {{0, 0}, {1, odd}, {-odd, 0}}}}});
    EXPECT_LE(drawn.at("y_ticks").list().size(), 7);
    EXPECT_THAT(to_json(drawn), testing::Not(testing::ContainsRegex("nan|inf")));
  }
}

}  // namespace
}  // namespace dendrix
