#include "dendrix/report/sobol.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace dendrix {
namespace {

TEST(Sobol, FindsTheIndicesOfTheIshigamiFunction) {
  constexpr double kPi = std::numbers::pi, kA = 7, kB = 0.1;
  std::vector<double> outputs;
  for (const std::vector<double>& unit : saltelli_design(3, 4096, 1)) {
    const auto x = [&](int axis) { return kPi * (2 * unit[axis] - 1); };
    outputs.push_back(std::sin(x(0)) * (1 + kB * std::pow(x(2), 4)) +
                      kA * std::pow(std::sin(x(1)), 2));
  }
  const double v1 = std::pow(1 + kB * std::pow(kPi, 4) / 5, 2) / 2, v2 = kA * kA / 8;
  const double v13 = 8 * kB * kB * std::pow(kPi, 8) / 225, variance = v1 + v2 + v13;
  const std::array first_order{v1, v2, 0.0}, total{v1 + v13, v2, v13};

  const std::vector<SobolIndices> indices = sobol_indices(outputs, 3, 200, 1);
  for (int axis = 0; axis < 3; ++axis) {
    for (const auto& [found, exact] : {std::pair{indices[axis].first_order, first_order[axis]},
                                       std::pair{indices[axis].total, total[axis]}}) {
      EXPECT_NEAR(found.best, exact / variance, 0.01);
      EXPECT_LT(found.low, exact / variance);
      EXPECT_GT(found.high, exact / variance);
      EXPECT_LT(found.high - found.low, 0.1);
    }
  }
}

TEST(Sobol, AConstantOutputDependsOnNothing) {
  for (const SobolIndices& indices : sobol_indices(std::vector(4 * 8, 0.1), 2, 20, 1)) {
    EXPECT_EQ(indices.first_order.high, 0);
    EXPECT_EQ(indices.total.high, 0);
  }
}

}  // namespace
}  // namespace dendrix
