#include "dendrix/surrogate/adam.h"

#include <gtest/gtest.h>

namespace dendrix {
namespace {

TEST(Adam, MovesByTheRateAgainstAConstantSlopeOfAnySizeAndNotAtAllWithNone) {
  std::vector<float> weights{1, 1, 1};
  const std::vector<float> slopes{300, -0.01, 0};
  Adam<float> adam;
  for (int step = 0; step < 5; ++step) adam.step(weights, slopes, 0.1);
  EXPECT_NEAR(weights[0], 0.5, 1e-4);
  EXPECT_NEAR(weights[1], 1.5, 1e-4);
  EXPECT_EQ(weights[2], 1);
  adam.step(weights, slopes, 0.1, 2);
  EXPECT_FLOAT_EQ(weights[2], 0.8);
}

}  // namespace
}  // namespace dendrix
