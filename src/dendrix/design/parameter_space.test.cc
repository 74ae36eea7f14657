#include "dendrix/design/parameter_space.h"

#include "dendrix/core/random.h"
#include "dendrix/core/testing.internal.h"

namespace dendrix {
namespace {

ParameterSpace parse(std::string_view toml) {
  return ParameterSpace::from_value(parse_toml(toml, ""));
}

constexpr std::string_view kMixed = R"(
  a = { min = -1, max = 3 }
  b = 7
  c = [8, 4, 6]
  d = { min = 1, max = 100, scale = "log" })";

TEST(ParameterSpace, MapsTheCentreOfTheCube) {
  const Point point = parse(kMixed).from_unit(std::vector{0.5, 0.5, 0.5});
  EXPECT_EQ(point.at("a"), 1);
  EXPECT_EQ(point.at("b"), 7);
  EXPECT_EQ(point.at("c"), 6);
  EXPECT_NEAR(point.at("d"), 10, 1e-12);
}

TEST(ParameterSpace, PointsSurviveTheTripThroughTheCube) {
  const ParameterSpace space = ParameterSpace::from_value(parse(kMixed).to_value());
  Random random(1, "cube");
  for (int trial = 0; trial < 200; ++trial) {
    const Point point =
        space.from_unit(std::vector{random.uniform(), random.uniform(), random.uniform()});
    EXPECT_THAT(space.outside(point), testing::IsEmpty());
    for (const auto& [name, value] : space.from_unit(space.to_unit(point))) {
      EXPECT_NEAR(value, point.at(name), 1e-12);
    }
  }
}

TEST(ParameterSpace, NamesWhatLiesOutside) {
  EXPECT_THAT(parse(kMixed).outside({{"a", 4}, {"b", 7}, {"c", 5}, {"d", 100}}),
              testing::ElementsAre("a", "c"));
}

TEST(ParameterSpace, RefusesBadRanges) {
  EXPECT_REFUSED(parse("a = { min = 2, max = 1 }"), "min is not above its max");
  EXPECT_REFUSED(parse("a = { min = 2 }"), "both min and max");
  EXPECT_REFUSED(parse("a = { min = nan, max = 1 }"), "parameters.a.min = nan");
  EXPECT_REFUSED(parse("a = { min = 0, max = 1, scale = 'log' }"), "above 0");
  EXPECT_REFUSED(parse("a = []"), "parameters.a = []");
}

}  // namespace
}  // namespace dendrix
