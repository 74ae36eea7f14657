#include <limits>

#include "dendrix/solver/testing.internal.h"

namespace dendrix {
namespace {

std::shared_ptr<Checkpoint> checkpoint_at(const SolverOptions& options, const Point& point,
                                          int step) {
  auto checkpoint = std::make_shared<Checkpoint>();
  solve_at(options, plan_solution(options, point), {step}, checkpoint.get());
  return checkpoint;
}

class RestartTest : public BackendTest {};
TEST_ON_EVERY_BACKEND(RestartTest);

TEST_P(RestartTest, TwoHalvesEqualTheWhole) {
  for (const char* keys : {"grid = [40, 33], noise = 0.05, refine = 2", "grid = [40, 40]",
                           "grid = [40, 40], scheme = 'biner', precision = 'double'",
                           "grid = [21, 21], model = 'karma-rappel', boundary = 'no-flux'",
                           "grid = [12, 13, 14], noise = 0.05"}) {
    const SolverOptions settings = options(fmt::format("{}, steps = 400", keys));
    const SolverPlan resumed = plan_restart(settings, {}, checkpoint_at(settings, {}, 200));
    EXPECT_EQ(resumed.first_step(), 200);
    EXPECT_TRUE(solved(settings, resumed) == solved(settings)) << keys;
  }
}

TEST_P(RestartTest, AsymmetricStateIsNotFolded) {
  const auto noisy = checkpoint_at(options("grid = [30, 30], noise = 0.3"), {}, 100);
  const SolverOptions calm = options("grid = [30, 30], steps = 150");
  const SolverOptions whole = options("grid = [30, 30], steps = 150, symmetry = 'off'");
  EXPECT_TRUE(solved(calm, plan_restart(calm, {}, noisy)) ==
              solved(whole, plan_restart(whole, {}, noisy)));
}

TEST(Restart, RefusesACheckpointOfAnotherRun) {
  const auto checkpoint = checkpoint_at(options_from("grid = [20, 20]"), {}, 10);
  const auto restart = [&](const std::string& keys) {
    const SolverOptions options = options_from(keys);
    solved(options, plan_restart(options, {}, checkpoint));
  };
  EXPECT_REFUSED(restart("grid = [20, 21]"), "simulation.grid");
  for (const std::string key :
       {"model = 'karma-rappel'", "boundary = 'no-flux'", "dx = 0.02", "dt = 2e-4", "refine = 2"}) {
    EXPECT_REFUSED(restart("grid = [20, 20], " + key),
                   "simulation." + key.substr(0, key.find(' ')));
  }
  EXPECT_REFUSED(restart("grid = [20, 20], steps = 9"), "step 9");
  checkpoint->temperature = Field({20, 20}, std::numeric_limits<float>::quiet_NaN());
  EXPECT_REFUSED(restart("grid = [20, 20]"), "temperature is nan");
}

TEST(InitialFields, AreInterpolatedOntoTheFineGrid) {
  const SolverOptions options = options_from("grid = [9, 11], refine = 4, boundary = 'no-flux'");
  Exact ramp(options.domain.grid);
  for (std::size_t i = 0; i < ramp.size(); ++i)
    ramp[i] = ramp.grid().node(i)[0] / 16.0 + ramp.grid().node(i)[1] / 32.0;
  Checkpoint fine;
  const Solution start =
      solve_at(options, plan_from_fields(options, {}, ramp, {}), {0}, &fine).at(0);
  EXPECT_EQ(start.phi, ramp);
  EXPECT_EQ(start.temperature, Exact(ramp.grid(), 0));
  EXPECT_EQ(exact(fine.phase).grid(), (Grid{33, 41}));
  EXPECT_EQ(exact(fine.phase)(31, 6), 2 * (31 / 64.0 + 6 / 128.0) - 1);
}

TEST(InitialFields, MustFitTheGridAndTheRangeOfPhi) {
  const SolverOptions options = options_from("grid = [9, 11]");
  EXPECT_REFUSED(plan_from_fields(options, {}, Field({11, 9}), {}), "is 11×9");
  EXPECT_REFUSED(plan_from_fields(options, {}, Field({9, 11}), Field({9, 9})),
                 "temperature is 9×9");
  EXPECT_REFUSED(plan_from_fields(options, {}, Field({9, 11}, -1), {}), "phi is -1 at node (0, 0)");
}

}  // namespace
}  // namespace dendrix
