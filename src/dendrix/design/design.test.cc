#include "dendrix/design/design.h"

#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "dendrix/core/parallel.h"
#include "dendrix/core/testing.internal.h"
#include "dendrix/design/hypercube.internal.h"

namespace dendrix {
namespace {

using enum DesignMethod;

std::vector<Point> design(const ParameterSpace& space, int count, DesignMethod method,
                          std::uint64_t seed = 1) {
  Progress progress;
  return make_design(space, count, method, seed, progress);
}

ParameterSpace unit_cube(int axes) {
  std::vector<Parameter> parameters;
  parameters.reserve(axes);
  while (std::ssize(parameters) < axes) {
    parameters.push_back(Parameter::range(std::to_string(parameters.size()), 0, 1));
  }
  return ParameterSpace(parameters);
}

// From the definition.
double phi50(const std::vector<Point>& points) {
  double sum = 0;
  for (std::size_t a = 0; a < points.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      double squared = 0;
      for (const auto& [name, value] : points[a])
        squared += std::pow(value - points[b].at(name), 2);
      sum += std::pow(squared, -25);
    }
  }
  return std::pow(sum, 1 / 50.0);
}

std::map<double, int> tally(const std::vector<Point>& points, std::string_view name) {
  std::map<double, int> counts;
  for (const Point& point : points) ++counts[point.at(name)];
  return counts;
}

void expect_balanced(const std::vector<Point>& points, const Parameter& choice) {
  const auto counts = tally(points, choice.name);
  EXPECT_EQ(counts.size(), std::min(points.size(), choice.choices.size()));
  for (const auto& [value, count] : counts) {
    EXPECT_TRUE(choice.contains(value));
    EXPECT_LT(std::abs(count - static_cast<double>(points.size()) / counts.size()), 1);
  }
}

void expect_distinct(const std::vector<Point>& points) {
  for (const Point& point : points) ASSERT_EQ(std::ranges::count(points, point), 1);
}

class EveryMethod : public testing::TestWithParam<DesignMethod> {};
INSTANTIATE_TEST_SUITE_P(Design, EveryMethod, testing::Values(kAnneal, kPso, kRandom));

TEST_P(EveryMethod, UsesEachLevelOnceAndBalancesChoices) {
  const ParameterSpace space({Parameter::range("a", -1, 3), Parameter::range("b", 1, 64, true),
                              Parameter::choice("c", {2, 3, 9}), Parameter::fixed("d", 5)});
  for (const int count : {2, 3, 7}) {
    const auto points = design(space, count, GetParam());
    ASSERT_EQ(points.size(), count);
    for (int level = 0; const auto& [value, uses] : tally(points, "a")) {
      EXPECT_NEAR(value, -1 + 4.0 * level++ / (count - 1), 1e-12);
    }
    for (int level = 0; const auto& [value, uses] : tally(points, "b")) {
      EXPECT_NEAR(std::log2(value), 6.0 * level++ / (count - 1), 1e-12);
    }
    expect_balanced(points, *space.find("c"));
    EXPECT_EQ(tally(points, "d").at(5), count);
  }
}

TEST_P(EveryMethod, PutsOnePointInTheMiddle) {
  EXPECT_THAT(design(unit_cube(2), 1, GetParam()),
              testing::ElementsAre(Point{{"0", 0.5}, {"1", 0.5}}));
  const ParameterSpace fixed({Parameter::fixed("a", 3)});
  EXPECT_THAT(design(fixed, 1, GetParam()), testing::ElementsAre(Point{{"a", 3}}));
}

TEST_P(EveryMethod, RepeatsNoCombinationOfChoices) {
  const ParameterSpace space({Parameter::choice("a", {0, 1}), Parameter::choice("b", {0, 1}),
                              Parameter::choice("c", {0, 1, 2})});
  for (const int count : {2, 5, 7, 12}) {
    const auto points = design(space, count, GetParam(), count);
    expect_distinct(points);
    for (const Parameter& parameter : space.parameters()) expect_balanced(points, parameter);
  }
  EXPECT_REFUSED(design(space, 13, GetParam()), "only 12");
}

TEST_P(EveryMethod, DependsOnTheSeedAlone) {
  const auto on = [&](int threads, std::uint64_t seed) {
    const ThreadLimit limit(threads);
    return design(unit_cube(3), 7, GetParam(), seed);
  };
  EXPECT_EQ(on(1, 4), on(3, 4));
  EXPECT_NE(on(1, 4), on(1, 5));
}

TEST(Design, RandomChoicesAreBalancedAndDistinctInAnySpace) {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed, "space");
    std::vector<Parameter> parameters;
    for (const char* name : {"a", "b", "c"}) {
      std::vector<double> values{0, 1, 2, 3, 4, 5};
      values.resize(1 + random.below(values.size()));
      parameters.push_back(Parameter::choice(name, values));
    }
    const ParameterSpace space(parameters);
    const auto points = design(space, 1 + random.below(distinct_points(space)), kRandom, seed);
    expect_distinct(points);
    for (const Parameter& parameter : parameters) expect_balanced(points, parameter);
  }
}

TEST(Design, RefusesWhatCannotBeMade) {
  EXPECT_REFUSED(design(unit_cube(2), 0, kRandom), "from 1 to 1000000");
  EXPECT_REFUSED(design(unit_cube(2), 10'001, kPso), "from 1 to 10000");
  const ParameterSpace narrow({Parameter::range("a", 1, std::nextafter(1.0, 2.0))});
  EXPECT_REFUSED(design(narrow, 3, kAnneal), "too narrow");
}

// The records are those of Husslage et al. (2011), at spacefillingdesigns.nl.
TEST(Anneal, BeatsThePublishedRecordInSevenDimensions) {
  EXPECT_LT(phi50(design(unit_cube(7), 70, kAnneal)), 1.4179);
}

TEST(Anneal, MatchesThePublishedRecordInTwoDimensions) {
  EXPECT_LT(phi50(design(unit_cube(2), 50, kAnneal)), 7.3729 * 1.001);
}

TEST(Anneal, PacksManyPointsInAPlaneNearlyAsWellAsHexagons) {
  // A hexagonal lattice has n = 2/(√3 d²) points, and 3n pairs at the distance d.
  constexpr int kPoints = 400;
  const double hexagonal = std::sqrt(kPoints * std::sqrt(3) / 2) * std::pow(3 * kPoints, 1 / 50.0);
  EXPECT_LT(phi50(design(unit_cube(2), kPoints, kAnneal)), 1.03 * hexagonal);
}

TEST(Anneal, NeverGivesADiagonal) {
  for (int seed = 0; seed < 40; ++seed) {
    const auto points = design(unit_cube(2), 3 + seed % 4, kAnneal, seed);
    const auto off = [&](double slope) {
      return std::ranges::any_of(points, [&](const Point& point) {
        return std::abs(point.at("1") - 0.5 - slope * (point.at("0") - 0.5)) > 1e-9;
      });
    };
    EXPECT_TRUE(off(1) && off(-1)) << seed;
  }
}

TEST(Anneal, IsTheSameOnEveryInstructionSet) {
  Progress progress;
  // With and without the table of distances.
  for (const int size : {21, 403}) {
    std::vector<std::vector<int>> results;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      const Hypercube cube = anneal_hypercube(std::vector(4, size), size, 1, progress, 0.005);
      results.push_back(cube.columns[0].levels);
      Random random(1, "start");
      EXPECT_LT(dispersion(cube),
                dispersion(random_hypercube(std::vector(4, size), size, random)) / 1.3);
    }
    hwy::SetSupportedTargetsForTest(0);
    EXPECT_THAT(results, testing::Each(results.front()));
  }
}

TEST(Swarm, BeatsTheBestOfAThousandRandomDesigns) {
  const double swarm = phi50(design(unit_cube(4), 12, kPso));
  for (int seed = 0; seed < 1000; ++seed) {
    ASSERT_LT(swarm, phi50(design(unit_cube(4), 12, kRandom, seed)));
  }
}

TEST(Dispersion, OfADiagonal) {
  // Two pairs at √½, and one at √2.
  const Hypercube diagonal{{{3, {0, 1, 2}}, {3, {0, 1, 2}}}};
  EXPECT_NEAR(dispersion(diagonal), std::pow(std::pow(2, 26) + std::pow(2, -25), 0.02), 1e-6);
}

TEST(FreshPoints, CoverTheRangeEvenly) {
  const auto points = fresh_points(unit_cube(1), 4000, {}, 1);
  const auto low = std::ranges::count_if(points, [](const Point& p) { return p.at("0") < 0.25; });
  EXPECT_NEAR(low, 1000, 4 * std::sqrt(4000 * 0.25 * 0.75));
}

TEST(FreshPoints, AreWhatIsLeftOfTheChoices) {
  const ParameterSpace space({Parameter::choice("j", {3, 4, 6})});
  const std::vector<Point> taken{{{"j", 4}}};
  EXPECT_THAT(fresh_points(space, 5, taken, 1),
              testing::UnorderedElementsAre(Point{{"j", 3}}, Point{{"j", 6}}));
}

}  // namespace
}  // namespace dendrix
