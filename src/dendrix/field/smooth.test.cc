#include "dendrix/field/smooth.h"

#include <gtest/gtest.h>

namespace dendrix {
namespace {

TEST(Smooth, SpreadsAPointToTheAskedVarianceAlongEachAxis) {
  for (const Grid grid : {Grid{41, 37}, Grid{33, 31, 29}}) {
    for (const double width : {0.6, 1.5, 3.3}) {
      const Node centre = grid.centre();
      Field point(grid);
      point(centre[0], centre[1], centre[2]) = 1;
      const Field blurred = smooth(point, width, Boundary::kPeriodic);
      for (int axis = 0; axis < grid.rank(); ++axis) {
        double mass = 0;
        double variance = 0;
        for (std::size_t cell = 0; cell < blurred.size(); ++cell) {
          const int offset = grid.node(cell)[axis] - centre[axis];
          mass += blurred[cell];
          variance += blurred[cell] * offset * offset;
        }
        EXPECT_NEAR(mass, 1, 1e-5);
        EXPECT_NEAR(variance, width * width, 1e-3);
      }
    }
  }
}

TEST(Smooth, KeepsAConstantEvenWhenWiderThanTheGrid) {
  for (const Boundary boundary : {Boundary::kPeriodic, Boundary::kNoFlux, Boundary::kUnknown}) {
    for (const float value : smooth(Field({9, 8}, 0.7F), 30, boundary)) {
      EXPECT_NEAR(value, 0.7, 1e-5);
    }
  }
}

TEST(Smooth, InterpolationAndGradientAreExactOnAPlane) {
  const Grid grid{8, 9, 10};
  Field plane(grid);
  for (std::size_t cell = 0; cell < plane.size(); ++cell) {
    const auto [x, y, z] = grid.node(cell);
    plane[cell] = x + 2 * y - 3 * z;
  }
  EXPECT_FLOAT_EQ(interpolate(plane, {1.5F, 6.25F, 2.5F}, Boundary::kUnknown), 6.5F);
  EXPECT_FLOAT_EQ(interpolate(plane, {-1.25F, 0, 0}, Boundary::kNoFlux), 1.25F);
  EXPECT_FLOAT_EQ(interpolate(plane, {-0.5F, 0, 0}, Boundary::kPeriodic), 3.5F);
  EXPECT_EQ(gradient(plane, {3, 3, 3}, Boundary::kUnknown), (Vector{1, 2, -3}));
}

}  // namespace
}  // namespace dendrix
