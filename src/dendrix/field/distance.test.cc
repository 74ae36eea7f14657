#include "dendrix/field/distance.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "dendrix/core/random.h"
#include "dendrix/field/interface.internal.h"
#include "dendrix/field/testing.internal.h"

namespace dendrix {
namespace {

void expect_distance_to_ball(const Grid& grid, const Vector& centre, Boundary boundary) {
  constexpr double kRadius = 8.3;
  const Field distance = signed_distance(draw(grid, centre, ball(kRadius), boundary), boundary);
  double worst = 0, sum = 0;
  for (std::size_t cell = 0; cell < grid.cells(); ++cell) {
    Vector offset{};
    for (int axis = 0; axis < 3; ++axis) {
      offset[axis] = grid.node(cell)[axis] - centre[axis];
      if (boundary == Boundary::kPeriodic) {
        offset[axis] = std::remainder(offset[axis], grid.extents()[axis]);
      }
    }
    const double error = std::abs(distance[cell] - (std::sqrt(dot(offset, offset)) - kRadius));
    worst = std::max(worst, error);
    sum += error;
  }
  EXPECT_LT(worst, 0.15);
  EXPECT_LT(sum / grid.cells(), 0.03);
}

TEST(SignedDistance, OfADisc) {
  expect_distance_to_ball({53, 37}, {20.3, 17.6, 0}, Boundary::kUnknown);
}

TEST(SignedDistance, OfADiscAcrossPeriodicEdges) {
  expect_distance_to_ball({53, 37}, {50.3, 2.6, 0}, Boundary::kPeriodic);
}

TEST(SignedDistance, OfAQuarterDiscInACorner) {
  expect_distance_to_ball({30, 41}, {0, 0, 0}, Boundary::kNoFlux);
}

TEST(SignedDistance, OfABallAcrossPeriodicEdges) {
  expect_distance_to_ball({24, 27, 22}, {3.2, 13.5, 20.1}, Boundary::kPeriodic);
}

TEST(SignedDistance, OfAConstantFieldIsTheDiagonal) {
  const Grid grid{30, 40};
  EXPECT_EQ(signed_distance(Field(grid, 0), Boundary::kPeriodic), Field(grid, 50));
  EXPECT_EQ(signed_distance(Field(grid, 0.5), Boundary::kUnknown), Field(grid, 50));
  EXPECT_EQ(signed_distance(Field(grid, 1), Boundary::kNoFlux), Field(grid, -50));
}

double search_crossings(const Field& phi, const Node& node, Boundary boundary) {
  double nearest = 1e9;
  for (const Crossing& crossing : find_crossings(phi, boundary)) {
    Vector offset{};
    offset[crossing.axis] = crossing.fraction;
    for (int axis = 0; axis < 3; ++axis) {
      offset[axis] += crossing.from[axis] - node[axis];
      if (boundary == Boundary::kPeriodic) {
        offset[axis] = std::remainder(offset[axis], phi.grid().extents()[axis]);
      }
    }
    nearest = std::min(nearest, std::sqrt(dot(offset, offset)));
  }
  return nearest;
}

TEST(SignedDistance, AgreesWithSearchingEveryCrossing) {
  for (int seed = 0; seed < 12; ++seed) {
    Random random(seed, "specks");
    const Boundary boundary = seed % 2 == 0 ? Boundary::kPeriodic : Boundary::kNoFlux;
    Field phi(seed % 3 == 0 ? Grid{9, 6, 7} : Grid{23, 18});
    for (int speck = 0; speck <= seed; ++speck) {
      phi[random.below(phi.size())] = static_cast<float>(0.6 + 0.4 * random.uniform());
    }
    const Field distance = signed_distance(phi, boundary);
    for (std::size_t cell = 0; cell < phi.size(); ++cell) {
      const double nearest = search_crossings(phi, phi.grid().node(cell), boundary);
      ASSERT_EQ(distance[cell] < 0, phi[cell] > 0.5);
      ASSERT_LE(std::abs(distance[cell]), nearest + 1e-5);
      if (nearest < 3) continue;
      ASSERT_NEAR(distance[cell], nearest, 1e-5);
    }
  }
}

TEST(InterfaceDistance, OfConcentricDiscsIsTheGapBetweenThem) {
  const Field inner = draw({50, 44}, {24, 21, 0}, ball(10));
  const Field outer = draw({50, 44}, {24, 21, 0}, ball(13.4));
  EXPECT_NEAR(interface_distance(inner, outer, Boundary::kPeriodic), 3.4, 0.05);
  EXPECT_EQ(interface_distance(inner, inner, Boundary::kPeriodic), 0);
}

TEST(InterfaceDistance, OfAShiftedDiscIsTheMeanOfACosine) {
  const Field a = draw({60, 60}, {29, 29, 0}, ball(20));
  const Field b = draw({60, 60}, {29.5, 29, 0}, ball(20));
  EXPECT_NEAR(interface_distance(a, b, Boundary::kNoFlux), 0.5 * 2 / std::numbers::pi, 0.02);
}

TEST(InterfaceDistance, ToAMeltedSeedIsTheRadius) {
  const Field disc = draw({40, 40}, {19, 19, 0}, ball(6)), melted({40, 40});
  EXPECT_NEAR(interface_distance(disc, melted, Boundary::kPeriodic), 6, 0.05);
  EXPECT_NEAR(interface_distance(melted, disc, Boundary::kPeriodic), 6, 0.05);
  EXPECT_EQ(interface_distance(melted, melted, Boundary::kPeriodic), 0);
}

}  // namespace
}  // namespace dendrix
