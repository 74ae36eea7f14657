#include "dendrix/sampling/sampler.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "dendrix/design/design.h"

namespace dendrix {
namespace {

using enum Visit::State;

const ParameterSpace kBox({Parameter::range("x", 0, 1), Parameter::range("y", 0, 1),
                           Parameter::choice("j", {4, 6}), Parameter::fixed("alpha", 0.9)});

RunScore score_with(double error) {
  RunScore score;
  score.cells = {1, 0, 0};
  score.squared_error = {error, 0, 0};
  score.truth_mean = error > 0 ? 0.5 : 0;
  score.truth_variance = error > 0 ? 0.25 : 0;
  score.uncertainty = std::sqrt(error);
  return score;
}

// A random design, whose runs fail where `error_at` is negative.
std::vector<Visit> study(const ParameterSpace& space, int runs,
                         const std::function<double(const Point&)>& error_at, int seed = 1) {
  Progress progress;
  std::vector<Visit> visits;
  for (const Point& point : make_design(space, runs, DesignMethod::kRandom, seed, progress)) {
    const double error = error_at(point);
    visits.push_back(error < 0 ? Visit{point, kFailed, {}}
                               : Visit{point, kFinished, score_with(error)});
  }
  return visits;
}

std::vector<Point> propose(Strategy strategy, const ParameterSpace& space,
                           const std::vector<Visit>& visits, int count, int seed) {
  Progress progress;
  return dendrix::propose(strategy, space, visits, count, seed, progress);
}

double even(const Point& /*point*/) { return 0.01; }

double share_where(const std::vector<Point>& points, const std::function<bool(const Point&)>& is) {
  return static_cast<double>(std::ranges::count_if(points, is)) / points.size();
}

TEST(RoundSize, GivesThePapersSequence) {
  std::vector<int> sizes{70};
  while (sizes.back() < 282) sizes.push_back(sizes.back() + round_size(sizes.back()));
  EXPECT_THAT(sizes, testing::ElementsAre(70, 80, 92, 106, 122, 140, 161, 185, 213, 245, 282));
  EXPECT_EQ(round_size(2), 1);
}

class EveryStrategy : public testing::TestWithParam<Strategy> {};
INSTANTIATE_TEST_SUITE_P(Sampler, EveryStrategy,
                         testing::Values(Strategy::kAuto, Strategy::kHypersphere));

TEST_P(EveryStrategy, ProposesNewPointsInTheBoxWhateverIsKnown) {
  const Point outside{{"x", 7}, {"y", -3}, {"j", 5}, {"alpha", 0.9}};
  const std::vector<std::vector<Visit>> histories{
      {},
      study(kBox, 1, even),
      study(kBox, 6, even),
      study(kBox, 6, [](const Point&) { return 0; }),
      study(kBox, 6, [](const Point&) { return -1; }),
      {{outside, kFinished, score_with(1)}, {outside, kFinished, {}}, {outside, kPending, {}}}};
  for (const auto& visits : histories) {
    const auto points = propose(GetParam(), kBox, visits, 9, 1);
    ASSERT_EQ(points.size(), 9);
    for (const Point& point : points) {
      EXPECT_THAT(kBox.outside(point), testing::IsEmpty());
      EXPECT_EQ(std::ranges::count(points, point), 1);
      EXPECT_EQ(std::ranges::count(visits, point, &Visit::point), 0);
    }
  }
}

TEST_P(EveryStrategy, ExhaustsASpaceOfChoices) {
  const ParameterSpace space({Parameter::choice("a", {1, 2, 3}), Parameter::choice("b", {4, 6})});
  std::vector<Visit> visits{{{{"a", 1}, {"b", 4}}, kFinished, score_with(1)},
                            {{{"a", 2}, {"b", 4}}, kFailed, {}},
                            {{{"a", 3}, {"b", 4}}, kPending, {}},
                            {{{"a", 1}, {"b", 6}}, kReserved, {}}};
  EXPECT_THAT(propose(GetParam(), space, visits, 5, 1),
              testing::UnorderedElementsAre(Point{{"a", 2}, {"b", 6}}, Point{{"a", 3}, {"b", 6}}));
  const ParameterSpace fixed({Parameter::fixed("a", 1)});
  EXPECT_THAT(propose(GetParam(), fixed, study(fixed, 1, even), 2, 1), testing::IsEmpty());
}

TEST_P(EveryStrategy, IgnoresTheTestPoints) {
  std::vector<Visit> visits = study(kBox, 12, even);
  const auto without = propose(GetParam(), kBox, visits, 4, 1);
  for (const Point& point : fresh_points(kBox, 20, {}, 2)) visits.push_back({point, kReserved, {}});
  EXPECT_EQ(propose(GetParam(), kBox, visits, 4, 1), without);
  EXPECT_NE(propose(GetParam(), kBox, visits, 4, 2), without);
}

TEST_P(EveryStrategy, StopsWhenCancelled) {
  Progress progress;
  progress.cancel();
  EXPECT_THROW(propose(GetParam(), kBox, study(kBox, 12, even), 4, 1, progress), Cancelled);
}

TEST(Hypersphere, DrawsEvenlyFromTheBallAboutTheMostUncertainRun) {
  const auto at = [](double x, double y) {
    return Point{{"x", x}, {"y", y}, {"j", 6}, {"alpha", 0.9}};
  };
  const std::vector<Visit> visits{{at(0.9, 0.9), kFinished, score_with(0.1)},
                                  {at(0, 0.5), kFinished, score_with(0.3)},
                                  {at(0.4, 0.5), kFailed, {}}};
  std::vector<Point> points(1000);
  for (int seed = 0; Point& point : points) {
    point = propose(Strategy::kHypersphere, kBox, visits, 1, seed++).at(0);
  }
  const auto within = [](double radius) {
    return [=](const Point& p) { return std::hypot(p.at("x"), p.at("y") - 0.5) <= radius; };
  };
  EXPECT_EQ(share_where(points, within(0.2)), 1);
  EXPECT_NEAR(share_where(points, within(0.1)), 0.25, 0.05);
  EXPECT_EQ(share_where(points, [](const Point& p) { return p.at("x") > 0 && p.at("j") == 6; }), 1);
}

using Region = std::function<bool(const Point&)>;

// The share of 30 new points that fall in `region`, whose runs have the error `inside`.
double share_sent_to(const Region& region, double inside, double outside) {
  constexpr int kSeeds = 4;
  double share = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    const auto error_at = [&](const Point& point) { return region(point) ? inside : outside; };
    const auto points = propose(Strategy::kAuto, kBox, study(kBox, 40, error_at, seed), 30, seed);
    share += share_where(points, region) / kSeeds;
  }
  return share;
}

TEST(Auto, SteersAwayFromFailuresOfAnyShape) {
  // Each is half of the box.
  EXPECT_LT(share_sent_to([](const Point& p) { return p.at("x") > 0.5; }, -1, 0.01), 0.1);
  EXPECT_LT(share_sent_to([](const Point& p) { return p.at("j") == 6; }, -1, 0.01), 0.1);
  const auto opposite_corners = [](const Point& p) {
    return (p.at("x") > 0.5) == (p.at("y") > 0.5);
  };
  EXPECT_LT(share_sent_to(opposite_corners, -1, 0.01), 0.2);
}

TEST(Auto, FindsTheTenthOfTheBoxWhereAnythingHappens) {
  const auto corner = [](const Point& p) { return p.at("x") + p.at("y") < std::sqrt(0.2); };
  EXPECT_GT(share_sent_to(corner, 0.01, 0), 0.5);
}

TEST(Auto, FavoursLargeErrorsWithoutAbandoningTheRest) {
  const double share = share_sent_to([](const Point& p) { return p.at("y") > 0.5; }, 0.04, 0.01);
  EXPECT_GT(share, 0.6);
  EXPECT_LT(share, 0.95);
}

TEST(Auto, SpreadsPointsEvenlyWhenNothingIsKnown) {
  const auto points = propose(Strategy::kAuto, kBox, {}, 200, 1);
  // Random points would miss a half by 0.028 on average.
  for (const double edge : {0.1, 0.3, 0.5, 0.7, 0.9}) {
    EXPECT_NEAR(share_where(points, [&](const Point& p) { return p.at("x") < edge; }), edge, 0.021);
  }
}

TEST(Auto, FillsTheGapThatPendingPointsLeave) {
  std::vector<Visit> visits;
  for (const Point& point : fresh_points(kBox, 60, {}, 1)) {
    if (point.at("x") < 0.5) visits.push_back({point, kPending, {}});
  }
  const auto points = propose(Strategy::kAuto, kBox, visits, 10, 1);
  EXPECT_EQ(share_where(points, [](const Point& point) { return point.at("x") > 0.5; }), 1);
}

TEST(Auto, EvensOutTheKnownPointsWithALargeOrder) {
  std::vector<Visit> visits;
  for (const Point& point : fresh_points(kBox, 2000, {}, 1)) {
    if (point.at("x") < 0.5) visits.push_back({point, kPending, {}});
  }
  std::vector<Point> points = propose(Strategy::kAuto, kBox, visits, 2100, 1);
  ASSERT_EQ(points.size(), 2100);
  for (const Visit& visit : visits) points.push_back(visit.point);
  // Ignoring the known points would put two thirds in the left half. Each of the two hands knows
  // the box by 2,048 random points, so together they miss a half by 0.008 or so.
  for (const double edge : {0.1, 0.3, 0.5, 0.7, 0.9}) {
    EXPECT_NEAR(share_where(points, [&](const Point& p) { return p.at("x") < edge; }), edge, 0.02);
  }
}

}  // namespace
}  // namespace dendrix
