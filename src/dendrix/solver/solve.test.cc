#include <atomic>
#include <cfloat>
#include <numeric>

#include "dendrix/core/parallel.h"
#include "dendrix/solver/testing.internal.h"

namespace dendrix {
namespace {

class SolveTest : public BackendTest {};
TEST_ON_EVERY_BACKEND(SolveTest);

TEST_P(SolveTest, SeedsHaveTheirPlaceAndSize) {
  const Exact lone = solved(options("grid = [20, 31], steps = 0, refine = 3")).phi;
  for (std::size_t i = 0; i < lone.size(); ++i) {
    const Node node = lone.grid().node(i);
    EXPECT_EQ(lone[i], std::pow(node[0] - 9, 2) + std::pow(node[1] - 15, 2) < 5);
  }
  const Exact two = solved(options("grid = [30, 20], steps = 0, seeds = [{position = [0, 0.3], "
                                   "radius = 0.04}, {position = [0.6, 0.15], radius = 0.05}]"))
                        .phi;
  EXPECT_EQ(std::accumulate(two.begin(), two.end(), 0.0), 5 + 9);
  EXPECT_EQ(two(29, 10) + two(21, 6), 2);

  const Solution smooth =
      solved(options("model = 'karma-rappel', steps = 0, precision = 'double'"));
  EXPECT_NEAR(smooth.phi(49 + 12, 49), (1 - std::tanh(1.6 / std::sqrt(2))) / 2, 1e-12);
  EXPECT_EQ(smooth.temperature(0, 0), -0.3);
}

TEST_P(SolveTest, ThreadsChangeNoBit) {
  for (const char* keys : {"grid = [483, 521], noise = 0.02, seeds = [{position = [0, 0]}, "
                           "{position = [7, 7.8], radius = 3}]",
                           "grid = [483, 483], scheme = 'biner', seeds = [{radius = 4}]",
                           "grid = [41, 37, 45], boundary = 'no-flux', seeds = [{position = [0.1, "
                           "0.2, 0.7], radius = 0.4}]"}) {
    const auto on = [&](int threads) {
      const ThreadLimit limit(threads);
      return solved(options(fmt::format("{}, steps = 20", keys)));
    };
    EXPECT_TRUE(on(1) == on(3)) << keys;
  }
}

Solution saving_every_step(const SolverOptions& settings, const SolverPlan& plan) {
  std::vector<int> steps(settings.steps + 1);
  std::iota(steps.begin(), steps.end(), 0);
  Frame last;
  Progress progress;
  solve(settings, {&plan, 1}, steps,
        {[&](std::size_t, Frame frame) { last = std::move(frame); }, [](const auto&...) {}},
        progress);
  return {exact(last.phi), exact(last.temperature)};
}

// The CPU skips bulk regions, except in the first substep after a frame.
TEST_P(SolveTest, SavingEveryStepChangesNoBit) {
  for (const char* keys :
       {"grid = [120, 70], seeds = [{position = [0.2, 1.9], radius = 0.9}]",
        "grid = [70, 70], scheme = 'biner'", "grid = [72, 72], precision = 'double'",
        "grid = [40, 30, 32], dt = 5e-5, seeds = [{position = [0.1, 0.1, 0.1]}]"}) {
    const SolverOptions settings = options(fmt::format("{}, steps = 150", keys));
    const SolverPlan plan = plan_solution(settings, {{"epsilon", 0.0101}});
    ASSERT_EQ(plan.substeps, 1);
    const Solution skipping = solved(settings, plan);
    EXPECT_TRUE(skipping == saving_every_step(settings, plan)) << keys;
    EXPECT_GT(std::ranges::count(skipping.phi, 0), skipping.phi.size() / 10) << keys;
  }
}

// A grid beyond the cache takes several substeps in a pass, unless a frame is due after each.
TEST(Solve, DeepPassesChangeNoBit) {
  for (const char* keys :
       {"grid = [1301, 640], noise = 0.02, seeds = [{position = [0, 0], radius = 9.5}]",
        "grid = [1290, 1280], scheme = 'biner', seeds = [{radius = 19.1}]",
        "grid = [90, 96, 97], boundary = 'no-flux', seeds = [{position = [1, 1, 1.4], radius = "
        "1.38}]"}) {
    const SolverOptions settings =
        options_from(fmt::format("{}, steps = 15, dt = 5e-5, precision = 'double'", keys));
    const SolverPlan plan = plan_solution(settings, {});
    ASSERT_EQ(plan.substeps, 1);
    const Solution stepwise = saving_every_step(settings, plan);
    for (const int threads : {1, 3}) {
      const ThreadLimit limit(threads);
      EXPECT_TRUE(solved(settings, plan) == stepwise) << keys;
    }
  }
}

class Counter : public Progress {
 public:
  void advance(std::int64_t units, std::string_view /*detail*/) override { total += units; }
  std::atomic<std::int64_t> total = 0;
};

TEST_P(SolveTest, DivergedRunIsNamedAndOthersGoOn) {
  const SolverOptions settings = options("grid = [30, 30], steps = 300");
  std::vector<SolverPlan> plans;
  for (const double epsilon : {0.01, 0.04, 0.007})
    plans.push_back(plan_solution(settings, {{"epsilon", epsilon}}));
  plans[1].substeps = 1;

  std::vector<std::string> failures(3, "not done");
  std::vector<Exact> fields(3);
  Counter progress;
  solve(settings, plans, std::vector{300},
        {[&](std::size_t i, const Frame& frame) { fields[i] = exact(frame.phi); },
         [&](std::size_t i, const std::string& failure) { failures[i] = failure; }},
        progress);
  EXPECT_THAT(failures, testing::ElementsAre("", testing::HasSubstr("diverged by step"), ""));
  EXPECT_TRUE(fields[1].empty());
  EXPECT_TRUE(fields[2] == solved(settings, plans[2]).phi);
  EXPECT_EQ(progress.total, 900);
}

TEST(Solve, LeavesDenormalsAsItFoundThem) {
  solved(options_from("grid = [8, 8], steps = 3"));
  const volatile float least = FLT_MIN;
  EXPECT_GT(least / 2, 0);
}

TEST(Solve, StopsWhenCancelled) {
  const SolverOptions options = options_from("");
  const SolverPlan plan = plan_solution(options, {});
  Progress progress;
  const SolverSink sink{[&](const auto&...) { progress.cancel(); }, [](const auto&...) {}};
  EXPECT_THROW(solve(options, {&plan, 1}, std::vector{1, kMaxSteps}, sink, progress), Cancelled);
}

}  // namespace
}  // namespace dendrix
