#include "dendrix/field/shape.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "dendrix/core/random.h"
#include "dendrix/field/testing.internal.h"

namespace dendrix {
namespace {

constexpr double kPi = std::numbers::pi;

Shape measure(const Field& phi, Boundary boundary = Boundary::kNoFlux,
              std::optional<Node> origin = {}) {
  return measure_shape(phi, {phi.grid(), boundary}, origin);
}

// r = radius · (1 + depth · cos arms(θ − turn))
Outline flower(int arms, double radius, double depth, double turn = 0) {
  return [=](double x, double y, double) {
    return std::hypot(x, y) - radius * (1 + depth * std::cos(arms * (std::atan2(y, x) - turn)));
  };
}

// Arms of length 70 with pointed ends, and from 20 to 60 a side branch every `spacing`.
Outline dendrite(int arms, double spacing, double turn) {
  return [=](double x, double y, double) {
    const double angle = std::remainder(std::atan2(y, x) - turn, 2 * kPi / arms);
    const double along = std::hypot(x, y) * std::cos(angle);
    const double across = std::abs(std::hypot(x, y) * std::sin(angle));
    const double trunk = std::max(across - 3, along - 70 + across * across / 4);
    const double nearest_branch =
        std::clamp(std::round(along / spacing), std::ceil(20 / spacing), std::floor(60 / spacing));
    const double branch = std::hypot(along - nearest_branch * spacing, std::max(across - 6, 0.0));
    return std::min(trunk, branch - 2);
  };
}

TEST(Shape, OfADisc) {
  const Grid grid{70, 55};
  for (const double radius : {5.0, 11.3, 24.6}) {
    const Shape shape = measure_shape(draw(grid, {33.4, 27.2, 0}, ball(radius)),
                                      {grid, Boundary::kUnknown, /*dx=*/0.5});
    // A profile (1 − tanh(d/2))/2 adds π³/3 to the area.
    const double area = kPi * radius * radius + kPi * kPi * kPi / 3;
    EXPECT_NEAR(shape[kSolidFraction] * grid.cells() / area, 1, 0.005);
    EXPECT_NEAR(shape[kTipPosition], radius / 2, 0.1);
    EXPECT_NEAR(shape[kTipRadius] / (radius / 2), 1, 0.05);
    EXPECT_NEAR(shape[kInterfaceLength] / (kPi * radius), 1, 0.015);
    EXPECT_EQ(shape[kArmCount], 0);
    EXPECT_EQ(shape[kSideBranchSpacing], 0);
  }
}

TEST(Shape, OfABall) {
  const Shape shape = measure(draw({34, 30, 32}, {16, 14.5, 15.2}, ball(12)));
  EXPECT_NEAR(shape[kTipPosition], 12, 0.1);
  EXPECT_NEAR(shape[kTipRadius], 12, 0.3);
  EXPECT_NEAR(shape[kInterfaceLength] / (4 * kPi * 12 * 12), 1, 0.01);
  EXPECT_EQ(shape[kArmCount], 0);
}

TEST(Shape, TipOfAParabolaAtAnyAngle) {
  for (const double radius : {3.0, 8.0}) {
    for (const double angle : {0.0, 0.3, kPi / 4, 2.0}) {
      const Outline needle = [=](double x, double y, double) {
        const double along = x * std::cos(angle) + y * std::sin(angle);
        const double across = y * std::cos(angle) - x * std::sin(angle);
        return std::max(along - 35.4 + across * across / (2 * radius), -along - 3);
      };
      const Shape shape =
          measure(draw({81, 81}, {40, 40, 0}, needle), Boundary::kNoFlux, Node{40, 40, 0});
      EXPECT_NEAR(shape[kTipPosition], 35.4, 0.06) << angle;
      EXPECT_NEAR(shape[kTipRadius] / radius, 1, 0.06) << angle;
    }
  }
}

TEST(Shape, CountsThePetalsOfAFlower) {
  for (const int arms : {2, 3, 4, 5, 6, 8}) {
    for (const double depth : {0.12, 0.5}) {
      const Shape shape = measure(draw({80, 75}, {39, 37, 0}, flower(arms, 22, depth, 0.2)));
      EXPECT_EQ(shape[kArmCount], arms);
      EXPECT_NEAR(shape[kTipPosition], 22 * (1 + depth), 0.25);
    }
  }
}

TEST(Shape, ACoreThatHasMeltedFreeIsNoArm) {
  const auto arms_of = [](const Outline& outline) {
    return measure(draw({71, 71}, {35, 35, 0}, outline), Boundary::kNoFlux,
                   Node{35, 35, 0})[kArmCount];
  };
  const Outline petals = flower(4, 24, 0.2, 0.2), speck = ball(1);
  const auto with_moat = [&](double x, double y, double z) {
    return std::max(petals(x, y, z), 1.5 - std::abs(std::hypot(x, y) - 13));
  };
  const auto with_speck = [&](double x, double y, double z) {
    return std::min(petals(x, y, z), speck(x - 25, y - 25, z));
  };
  EXPECT_EQ(arms_of(with_moat), 4);
  EXPECT_EQ(arms_of(with_speck), 4);
}

TEST(Shape, SideBranchesAreSpacedAndAreNotArms) {
  for (const auto& [arms, spacing, turn] :
       {std::tuple{4, 8.0, 0.0}, {4, 11.5, 0.3}, {6, 9.0, 0.2}}) {
    const Shape shape = measure(draw({151, 151}, {75, 75, 0}, dendrite(arms, spacing, turn)));
    EXPECT_EQ(shape[kArmCount], arms);
    EXPECT_NEAR(shape[kSideBranchSpacing], spacing, 0.15);
  }
}

TEST(Shape, SixArmsInThreeDimensions) {
  // Arms along the axes, each ringed by a bulge every 6 cells.
  const Outline star = [](double x, double y, double z) {
    const double along = std::max({std::abs(x), std::abs(y), std::abs(z)});
    const double across = std::sqrt(std::max(0.0, x * x + y * y + z * z - along * along));
    return std::max(across - 3 - std::cos(2 * kPi * along / 6), along - 30 + across);
  };
  const Shape shape = measure(draw({34, 33, 35}, {0, 0, 0}, star));
  EXPECT_EQ(shape[kArmCount], 6);
  EXPECT_NEAR(shape[kTipPosition], 30, 0.05);
  EXPECT_NEAR(shape[kSideBranchSpacing], 6, 0.15);
}

TEST(Shape, AQuarterInACornerMeasuresLikeTheWhole) {
  for (const Outline& outline :
       {dendrite(4, 10, 0), flower(4, 40, 0.3, kPi / 4), flower(6, 40, 0.3), ball(30)}) {
    const Shape whole =
        measure(draw({151, 151}, {75, 75, 0}, outline), Boundary::kNoFlux, Node{75, 75, 0});
    for (const double corner : {0.0, 75.0}) {
      Shape quarter = measure(draw({76, 76}, {corner, 0, 0}, outline));
      quarter[kInterfaceLength] *= 4;
      for (std::size_t index = 0; index < whole.size(); ++index) {
        EXPECT_NEAR(quarter[index], whole[index], 0.01 * whole[index]) << kShapeMeasureNames[index];
      }
    }
  }
}

TEST(Shape, DoesNotDependOnWhereAPeriodicBoxIsCut) {
  const auto measure_at = [](double x, double y) {
    const Outline outline = flower(4, 18, 0.4, 0.3);
    return measure(draw({64, 60}, {x, y, 0}, outline, Boundary::kPeriodic), Boundary::kPeriodic);
  };
  EXPECT_EQ(measure_at(2, 57)[kArmCount], 4);
  EXPECT_THAT(measure_at(2, 57), testing::Pointwise(testing::DoubleNear(1e-6), measure_at(31, 29)));
}

TEST(Shape, ATipThatHasMetAWallHasNoRadius) {
  EXPECT_EQ(measure(draw({41, 41}, {20, 20, 0}, flower(4, 17, 0.5)))[kTipRadius], 0);
}

TEST(Shape, OfAConstantFieldIsItsSolidFractionAlone) {
  EXPECT_EQ(measure(Field({12, 9}, 0)), Shape{});
  EXPECT_EQ(measure(Field({12, 9, 4}, 1)), Shape{1});
}

TEST(Shape, IsFiniteForAnyField) {
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed, "noise");
    const auto extent = [&] { return 1 + static_cast<int>(random.below(9)); };
    Field phi(Grid{extent(), extent(), seed % 2 == 0 ? 1 : extent()});
    const double bias = random.uniform();
    for (float& value : phi)
      value = static_cast<float>(std::floor(bias + 2 * random.uniform())) / 2;
    const auto origin = seed % 5 == 0 ? std::optional(phi.grid().centre()) : std::nullopt;
    for (const double value : measure(phi, static_cast<Boundary>(seed % 3), origin)) {
      ASSERT_TRUE(std::isfinite(value) && value >= 0) << seed;
    }
  }
}

TEST(SolidFraction, WeighsNoFluxWallsByHalf) {
  Field phi({5, 3});
  phi(0, 0) = 1;
  EXPECT_DOUBLE_EQ(solid_fraction(phi, Boundary::kNoFlux), 0.25 / (4 * 2));
  EXPECT_DOUBLE_EQ(solid_fraction(phi, Boundary::kPeriodic), 1.0 / 15);
}

TEST(TipSpeeds, AreExactForSteadyAccelerationAtUnevenTimes) {
  const std::vector<double> times{0, 1, 4, 6}, squares{0, 1, 16, 36};
  EXPECT_THAT(tip_speeds(times, squares),
              testing::Pointwise(testing::DoubleEq(), {1.0, 2.0, 8.0, 10.0}));
  EXPECT_THAT(tip_speeds(std::vector{3.0}, std::vector{5.0}), testing::ElementsAre(0));
}

}  // namespace
}  // namespace dendrix
