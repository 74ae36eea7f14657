#include "dendrix/surrogate/trees/xgboost.h"

#include "dendrix/surrogate/testing.internal.h"
#include "dendrix/surrogate/trees/neighbourhood.h"
#include "dendrix/surrogate/trees/search.h"
#include "dendrix/surrogate/trees/wedge.h"

namespace dendrix {
namespace {

constexpr std::string_view kXgboost = "model = 'xgboost'";

// The second feature alone decides the target, 0 or 1.
Examples step_examples(std::uint64_t seed) {
  Examples examples{Matrix(40, 2), {}};
  Random random(seed, "step");
  for (std::size_t row = 0; row < 40; ++row) {
    examples.inputs(row, 0) = random.uniform();
    examples.inputs(row, 1) = row % 2;
    examples.targets.push_back(row % 2);
  }
  return examples;
}

TEST(Boosting, FollowsTheClosedFormOfAStep) {
  const Examples examples = step_examples(1);
  const Boosted grown = Booster(examples).grow({30, 3, 0.1, 1, 1, 1}, 1, Progress());
  std::vector<float> mean(40), spread(40);
  subset_predictor(grown.forest)(examples.inputs, mean, spread);
  // Each tree removes rate × 20 / (20 + λ) of what is left, with λ = 1.
  const double left = 0.5 * std::pow(1 - 0.1 * 20 / 21, 30);
  EXPECT_NEAR(mean[0], left, 1e-5);
  EXPECT_NEAR(mean[1], 1 - left, 1e-5);
  EXPECT_EQ(grown.gains[0], 0);
  EXPECT_GT(grown.gains[1], 0);
}

TEST(Forest, SpreadIsThatOfSamplingWithoutReplacement) {
  // 200 stumps that add +1 and −1 in turn.
  Forest forest{1, 0, std::vector<std::int32_t>(200), std::vector<float>(200, 1), {}};
  for (int tree = 0; tree < 200; ++tree) {
    forest.leaves.insert(forest.leaves.end(), {tree % 2 == 0 ? 1.0F : -1.0F, 0});
  }
  std::vector<float> mean(1), spread(1);
  subset_predictor(forest)(Matrix(1, 1), mean, spread);
  const double expected = 4.0 / 3 * std::sqrt(150.0 * 50 / 199);
  EXPECT_EQ(mean[0], 0);
  EXPECT_NEAR(spread[0], expected, 3 * expected / std::sqrt(2.0 * 100));
}

TEST(Search, RejectsTheRateThatCannotConverge) {
  Progress progress;
  EXPECT_GT(search_settings({step_examples(1), step_examples(2)}, {1, progress, {}}).rate, 0.01);
}

TEST(Neighbourhood, NamesAndReadsCellsAcrossThePeriodicEdge) {
  Problem problem = ellipse_problem({50});
  problem.domain.boundary = Boundary::kPeriodic;
  dendrix::Run run = ellipse_run(problem, {{"a", 7}, {"b", 8}});
  run.fields[{"phi", 50}](22, 18) = 0.25;
  const std::vector<CellFeature> features = neighbourhood_features(problem, run);
  const Matrix table = tabulate(features, problem.domain.grid, Cells{0});
  ASSERT_EQ(features.size(), 25 + 2);
  EXPECT_EQ(features[0].name, "phi@50[-2,-2]");
  EXPECT_EQ(table(0, 0), 0.25);
  EXPECT_EQ(table(0, 25), 0.5);
}

TEST(Wedge, RebuildsASixFoldShapeFromASixthOfIt) {
  const Grid grid{41, 41};
  const RunTraits traits{{}, Node{20, 20, 0}, 6, 0, {}};
  const Field star = draw(grid, {20, 20, 0}, [](double x, double y, double) {
    return std::hypot(x, y) - 12 - std::cos(6 * std::atan2(y, x) + 1);
  });
  double in_wedge = 0, in_all = 0;
  for (const std::uint32_t cell : wedge_cells(grid, traits)) in_wedge += star[cell];
  Field damaged = star;
  damaged(25, 28) = 0;
  const Field rebuilt = rebuild_from_wedge(damaged, traits);
  for (std::size_t cell = 0; cell < star.size(); ++cell) {
    EXPECT_NEAR(rebuilt[cell], star[cell], 0.03);
    in_all += star[cell];
  }
  // The wedge has the centre and a whole edge, of which a true sixth has half.
  EXPECT_NEAR(in_wedge, in_all / 6 + 1 + 12.0 / 2, 2);
}

TEST(Xgboost, LearnsGrowthTheSameOnAnyThreadCountAndAfterLoading) {
  const Problem problem = ellipse_problem({70});
  const auto train = ellipse_runs(problem, 6, 1), test = ellipse_runs(problem, 4, 2);
  const auto on_threads = [&](int threads) {
    const ThreadLimit limit(threads);
    return fitted(kXgboost, problem, train);
  };
  const auto model = on_threads(3);
  const std::vector<Prediction> predicted = predictions(*model, test);
  EXPECT_GT(r2_of(predicted, problem, test), 0.9);
  EXPECT_LT(model->details().at("features").list().size(), 27);
  EXPECT_TRUE(identical(predicted, predictions(*on_threads(1), test)));
  EXPECT_TRUE(identical(predicted, predictions(*reloaded(*model, kXgboost, problem), test)));
}

TEST(Xgboost, RefusesThePapersSectorWithoutAKnownSeed) {
  EXPECT_REFUSED(unfitted("model = 'xgboost'\nsector = 'paper'", ellipse_problem({50})),
                 "surrogate.sector");
}

}  // namespace
}  // namespace dendrix
