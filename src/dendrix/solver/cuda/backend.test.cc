#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "dendrix/core/error.h"
#include "dendrix/solver/cuda/backend.internal.h"
#include "dendrix/solver/cuda/batch.internal.h"
#include "dendrix/solver/cuda/bodies.internal.h"
#include "dendrix/solver/cuda/checks/emulator.internal.h"
#include "dendrix/solver/cuda/checks/samples.internal.h"

namespace dendrix::cuda {
namespace {

using testing::HasSubstr;

std::vector<double> emulated(const Sample& sample, const Emulator::Traits& traits,
                             Precision precision = Precision::kSingle) {
  const Emulator emulator(traits);
  return solve_sample(GpuBackend(emulator), sample, precision);
}

void expect_like_the_cpu(const Gpu& gpu, const Sample& sample) {
  for (const Precision precision : {Precision::kSingle, Precision::kDouble}) {
    EXPECT_LE(largest_gap(solve_sample(GpuBackend(gpu), sample, precision),
                          solve_sample(cpu_backend(), sample, precision)),
              tolerance(sample, precision));
  }
}

class SampleTest : public testing::TestWithParam<Sample> {};
INSTANTIATE_TEST_SUITE_P(, SampleTest, testing::ValuesIn(samples()),
                         [](const auto& info) { return info.param.name; });

TEST_P(SampleTest, EmulatorMatchesTheCpu) { expect_like_the_cpu(Emulator({}), GetParam()); }

TEST_P(SampleTest, CardMatchesTheCpu) {
  try {
    card();
  } catch (const InputError& error) {
    GTEST_SKIP() << error.what();
  }
  expect_like_the_cpu(card(), GetParam());
}

TEST_P(SampleTest, OrderOfThreadsAndChoiceOfKernelChangeNoBit) {
  Sample sample = GetParam();
  sample.steps = std::min(sample.steps, 8);
  const std::vector<double> usual = emulated(sample, {});
  EXPECT_EQ(largest_gap(usual, emulated(sample, {.backwards = true})), 0);
  EXPECT_EQ(largest_gap(usual, emulated(sample, {.shared_bytes = 0})), 0);
}

TEST(Samples, TakeBothKernelsAndSeveralLegs) {
  for (const Sample& sample : samples()) {
    const BatchPlan<float> plan(sample.problems, Emulator({}).shared_bytes());
    EXPECT_GT(plan.resident.runs, 0) << sample.name;
    if (sample.name == "several_legs") {
      EXPECT_GT((sample.steps - 1) * sample.problems[0].substeps, kTicksPerLeg);
    } else {
      EXPECT_EQ(plan.tiled.runs == 0, sample.name == "papers_problem") << sample.name;
    }
  }
}

TEST(GpuBackend, SplitsABatchThatMemoryCannotHold) {
  const Sample sample{"many", std::vector(9, problem_of({.grid = {40, 40}})), 3};
  constexpr std::size_t kMemory = 200'000;  // the fields of 7 runs
  const Emulator small({.memory = kMemory});
  EXPECT_THROW(GpuBackend(small).single_stepper(sample.problems), Error);
  EXPECT_GT(GpuBackend(small).batch_size(sample.problems[0], Precision::kSingle), 1);
  EXPECT_EQ(largest_gap(emulated(sample, {.memory = kMemory}), emulated(sample, {})), 0);
}

TEST(GpuBackend, RefusesAGridThatItCannotHold) {
  const Emulator small({.memory = 1'000'000});
  const GpuBackend backend(small);
  const Problem large = problem_of({.grid = {200, 200}});  // 0.64 MB in single precision
  EXPECT_EQ(backend.batch_size(large, Precision::kSingle), 1);
  EXPECT_NO_THROW(backend.single_stepper({&large, 1}));
  EXPECT_THAT([&] { backend.batch_size(large, Precision::kDouble); },
              testing::ThrowsMessage<InputError>(AllOf(HasSubstr("CUDA"), HasSubstr("0.0009 GB"))));
}

TEST(GpuBackend, NamesOnlyTheRunThatDiverged) {
  const Problem sound = problem_of({.grid = {10, 10}});
  Sample sample{"unstable", {sound, sound, sound}, 40};
  sample.problems[1].coefficients.surface = 5;
  for (const std::size_t shared_bytes : {0, 48'000}) {
    const std::vector<double> values = emulated(sample, {.shared_bytes = shared_bytes});
    const auto diverged = [&](int run) { return std::isnan(values.at(200 * run)); };
    EXPECT_THAT((std::array{diverged(0), diverged(1), diverged(2)}),
                testing::ElementsAre(false, true, false));
  }
}

TEST(Placement, StripsCoverEveryNodeOnce) {
  Random random(1, "boxes");
  const auto side = [&](int most) { return 8 + static_cast<int>(random.below(most - 7)); };
  std::vector<Grid> grids{{1201, 1103}};  // large enough for longer strips
  for (int i = 0; i < 20; ++i) {
    grids.push_back({side(i % 2 == 0 ? 600 : 90), side(60)});
    grids.push_back({side(i % 2 == 0 ? 70 : 20), side(20), side(20)});
  }
  for (const Grid& grid : grids) {
    const Placement placement = place(problem_of({.grid = grid}), 58'000);
    const Tiling& tiling = placement.tiling;
    const unsigned threads =
        placement.resident ? kResidentThreads : tiling.strips + 3 * kTileThreads;
    std::vector<int> visits(grid.cells());
    for (unsigned thread = 0; thread < threads; ++thread) {
      const Strip strip = strip_at(tiling, thread);
      for (int i = 0; i < strip.length; ++i) {
        ++visits.at(grid.rank() == 2 ? grid.index(strip.column, strip.layer + i)
                                     : grid.index(strip.column, strip.row, strip.layer + i));
      }
    }
    EXPECT_EQ(std::ranges::count(visits, 1), grid.cells()) << grid.describe();
  }
}

TEST(Placement, WideRowsAreAligned) {
  const std::vector problems{problem_of({.grid = {9, 9}}), problem_of({.grid = {301, 200}})};
  const BatchPlan<float> plan(problems, 48'000);
  const Layout& layout = plan.layouts[1];
  EXPECT_GE(plan.starts[1], plan.starts[0] + 2 * plan.layouts[0].size);
  EXPECT_EQ((plan.buffer_size + plan.starts[1] + layout.size + layout.offset(0, 77, 0)) % kWarp, 0);
}

}  // namespace
}  // namespace dendrix::cuda
