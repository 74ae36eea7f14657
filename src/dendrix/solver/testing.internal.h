#pragma once

// What the solver's tests share.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "dendrix/core/testing.internal.h"
#include "dendrix/solver/cpu/targets.internal.h"
#include "dendrix/solver/solver.h"

// clang-format off
#include <hwy/targets.h>
// clang-format on

namespace dendrix {

using Exact = BasicField<double>;

struct Solution {
  Exact phi;
  Exact temperature;

  bool operator==(const Solution&) const = default;
};

// `keys` are the inside of an inline TOML table.
inline SolverOptions options_from(const std::string& keys) {
  return SolverOptions::from_value(parse_toml("table = {" + keys + "}", "test").at("table"));
}

inline Exact exact(const AnyField& field) {
  return std::visit([](const auto& values) { return Exact(values); }, field);
}

// NaN if either has one.
inline double largest_difference(const Exact& a, const Exact& b) {
  EXPECT_EQ(a.grid(), b.grid());
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double difference = std::abs(a[i] - b[i]);
    if (std::isnan(difference) || difference > largest) largest = difference;
  }
  return largest;
}

inline double largest_difference(const Solution& a, const Solution& b) {
  return largest_difference(a.phi, b.phi) + largest_difference(a.temperature, b.temperature);
}

// Expects the run not to diverge.
inline std::vector<Solution> solve_at(const SolverOptions& options, const SolverPlan& plan,
                                      const std::vector<int>& steps,
                                      Checkpoint* last_checkpoint = nullptr) {
  std::vector<Solution> solutions;
  SolverSink sink{[&](std::size_t, const Frame& frame) {
                    solutions.push_back({exact(frame.phi), exact(frame.temperature)});
                  },
                  [](std::size_t, const std::string& failure) { EXPECT_EQ(failure, ""); }};
  if (last_checkpoint != nullptr) {
    sink.checkpoint = [&](std::size_t, Checkpoint state) { *last_checkpoint = std::move(state); };
  }
  Progress progress;
  solve(options, {&plan, 1}, steps, sink, progress);
  return solutions;
}

inline Solution solved(const SolverOptions& options, const SolverPlan& plan) {
  return solve_at(options, plan, {options.steps}).at(0);
}

inline Solution solved(const SolverOptions& options, const Point& point = {}) {
  return solved(options, plan_solution(options, point));
}

// An instruction set of Highway's, or one of these.
using BackendId = std::int64_t;
inline constexpr BackendId kBestCpu = 0;
inline constexpr BackendId kCuda = -1;

// Runs its tests on the back end that is their parameter, through options().
class BackendTest : public testing::TestWithParam<BackendId> {
 protected:
  void SetUp() override {
    if (GetParam() != kCuda) return hwy::SetSupportedTargetsForTest(GetParam());
    try {
      plan_solution(options(""), {});
    } catch (const Error& error) {
      GTEST_SKIP() << error.what();
    }
  }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  static SolverOptions options(const std::string& keys) {
    SolverOptions options = options_from(keys);
    options.device = GetParam() == kCuda ? Device::kCuda : Device::kCpu;
    return options;
  }
};

inline std::string backend_name(const testing::TestParamInfo<BackendId>& info) {
  if (info.param == kCuda) return "CUDA";
  return info.param == kBestCpu ? "CPU" : hwy::TargetName(info.param);
}

inline std::vector<BackendId> every_backend() {
  std::vector<BackendId> backends = hwy::SupportedAndGeneratedTargets();
  backends.push_back(kCuda);
  return backends;
}

// On every instruction set that the machine has, and CUDA; or for slow tests, on each device once.
#define TEST_ON_EVERY_BACKEND(Suite) \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(every_backend()), backend_name)
#define TEST_ON_EVERY_DEVICE(Suite) \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(kBestCpu, kCuda), backend_name)

}  // namespace dendrix
