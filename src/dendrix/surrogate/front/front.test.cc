#include "dendrix/surrogate/front/front.h"

#include <ranges>

#include "dendrix/surrogate/front/features.h"
#include "dendrix/surrogate/testing.internal.h"

namespace dendrix {
namespace {

bool in_range(const std::vector<Prediction>& all) {
  const auto unit = [](float value) { return value >= 0 && value <= 1; };
  return std::ranges::all_of(all, [&](const Prediction& one) {
    return !one.mean.empty() && std::ranges::all_of(one.mean, unit) &&
           std::ranges::all_of(one.spread, unit);
  });
}

double fresh_r2(const Problem& problem, int runs) {
  const auto test = ellipse_runs(problem, 8, 2);
  return r2_of(predictions(*fitted("", problem, ellipse_runs(problem, runs, 1)), test), problem,
               test);
}

void fill(dendrix::Run& run, float value) {
  for (auto& [key, field] : run.fields) std::ranges::fill(field, value);
}

TEST(Front, LearnsAnEllipseFromItsParametersAlone) {
  EXPECT_GT(fresh_r2(ellipse_problem({}), 14), 0.99);
}

TEST(Front, LearnsAnEllipseFromOneSnapshotOrTwo) {
  EXPECT_GT(fresh_r2(ellipse_problem({40}), 8), 0.99);
  EXPECT_GT(fresh_r2(ellipse_problem({30, 50}), 8), 0.99);
}

TEST(Front, LearnsAnEllipsoid) {
  EXPECT_GT(fresh_r2(ellipse_problem({30, 50}, {22, 18, 17}), 6), 0.98);
}

TEST(Front, SamplesMostCellsNearACrystalThatIsLostInItsGrid) {
  const Problem problem = ellipse_problem({30, 50}, {400, 300});
  const dendrix::Run run = ellipse_run(problem, {{"a", 8}, {"b", 8}});
  const FrontFeatures features({problem, run}, {measure_silhouette(problem.truth(run), {}), {}});
  const Grid& grid = problem.domain.grid;
  const Cells cells = features.sample(distinct_cells(grid, {}), 1000, 0.5);
  const auto near = [&](std::uint32_t cell) {
    return std::hypot(grid.node(cell)[0] - 199, grid.node(cell)[1] - 149) < 24;
  };
  EXPECT_EQ(cells.size(), 1000);
  EXPECT_GT(std::ranges::count_if(cells, near), 400);  // of a disc that is 1.5% of the grid
}

TEST(Front, KeepsTheSymmetryExactly) {
  const Problem problem = ellipse_problem({30, 50}, {15, 13});
  auto runs = ellipse_runs(problem, 3, 1);
  for (auto& run : runs) run.traits = {{{7, 6, 0}, {kHalfTurn}}, Node{7, 6, 0}, 2, 0.3, {}};
  for (const Prediction& one : predictions(*fitted("", problem, runs), runs)) {
    EXPECT_TRUE(std::ranges::equal(one.mean, one.mean | std::views::reverse));
    EXPECT_TRUE(std::ranges::equal(one.spread, one.spread | std::views::reverse));
  }
}

TEST(Front, LearnsWhereTheSeedMeltsTheSameOnAnyThreadCountAndAfterLoading) {
  for (const std::vector<int>& snapshots : {std::vector<int>{}, {30, 50}}) {
    const Problem problem = ellipse_problem(snapshots, {12, 10});
    auto runs = ellipse_runs(problem, 16, 1);
    std::vector<dendrix::Run> test{ellipse_run(problem, {{"a", 4.5}, {"b", 5}}),
                                   ellipse_run(problem, {{"a", 9}, {"b", 5}})};
    fill(test[0], 0);
    for (auto& run : runs) {
      if (run.point.at("a") < 6.5) fill(run, 0);
    }
    const auto on_threads = [&](int threads) {
      const ThreadLimit limit(threads);
      return fitted("", problem, runs);
    };
    const auto model = on_threads(3);
    const std::vector<Prediction> predicted = predictions(*model, test);
    EXPECT_LT(std::ranges::max(predicted[0].mean), 0.05);
    EXPECT_GT(std::ranges::max(predicted[1].mean), 0.95);
    EXPECT_TRUE(identical(predicted, predictions(*on_threads(1), test)));
    EXPECT_TRUE(identical(predicted, predictions(*reloaded(*model, "", problem), test)));
  }
}

TEST(Front, AHeldOutPredictionIgnoresItsOwnTruth) {
  const Problem problem = ellipse_problem({50}, {12, 10});
  auto runs = ellipse_runs(problem, 3, 1);
  const std::vector<Prediction> before = held_out(*unfitted("", problem), runs);
  std::ranges::fill(runs[0].fields[{"phi", 100}], 0.3F);
  const std::vector<Prediction> after = held_out(*unfitted("", problem), runs);
  EXPECT_EQ(before[0].mean, after[0].mean);
  EXPECT_NE(before[1].mean, after[1].mean);
}

TEST(Front, RepeatsAConstantFieldAndStaysInRangeOnAnother) {
  for (const std::vector<int>& snapshots : {std::vector<int>{}, {30, 50}}) {
    const Problem problem = ellipse_problem(snapshots, {8, 8});
    for (const float value : {0.0F, 0.3F, 1.0F}) {
      std::vector<dendrix::Run> twins(2, ellipse_run(problem, {{"a", 5}, {"b", 5}}));
      for (auto& run : twins) fill(run, value);
      const auto model = reloaded(*fitted("", problem, twins), "", problem);
      EXPECT_THAT(predictions(*model, twins)[0].mean.data()[9], testing::FloatNear(value, 0.01));
      EXPECT_TRUE(in_range(predictions(*model, {ellipse_run(problem, {{"a", 1e6}, {"b", 0.1}})})));
    }
  }
}

}  // namespace
}  // namespace dendrix
