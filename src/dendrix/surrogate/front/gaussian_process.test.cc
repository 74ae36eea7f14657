#include "dendrix/surrogate/front/gaussian_process.h"

#include <gtest/gtest.h>

#include <cmath>

namespace dendrix {
namespace {

Matrix evenly_spaced(std::size_t rows) {
  Matrix inputs(rows, 1);
  for (std::size_t row = 0; row < rows; ++row) inputs(row, 0) = 4.0 * row / (rows - 1) - 2;
  return inputs;
}

TEST(GaussianProcess, InterpolatesASineAtManyPointsAtOnce) {
  const Matrix known = evenly_spaced(15), asked = evenly_spaced(70);
  std::vector<double> targets;
  for (const float x : known.values()) targets.push_back(3 + std::sin(x));
  GaussianProcess process;
  process.fit(known, targets);
  const std::vector<double> values = process.predict(asked);
  ASSERT_EQ(values.size(), asked.rows());
  for (std::size_t row = 0; row < asked.rows(); ++row) {
    EXPECT_NEAR(values[row], 3 + std::sin(asked(row, 0)), 0.01);
  }
}

}  // namespace
}  // namespace dendrix
