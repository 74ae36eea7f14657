#include "dendrix/surrogate/scores.h"

#include <gtest/gtest.h>

#include <cmath>

#include "dendrix/core/random.h"
#include "dendrix/surrogate/evaluation.h"

namespace dendrix {
namespace {

constexpr Grid kSquare{2, 2};

RunScore score(const Field& truth, const Field& mean) {
  return score_run(truth, {mean, Field(truth.grid())}, Boundary::kUnknown);
}

TEST(Scores, MatchAHandCalculation) {
  const RunScore run = score({kSquare, {0, 0, 0.75, 1}}, {kSquare, {0, 0.25, 0.25, 1}});
  const Scores scores = pool({&run, 1});
  EXPECT_DOUBLE_EQ(scores.r2, 1 - (0.0625 + 0.25) / (0.5625 + 1 - 1.75 * 1.75 / 4));
  EXPECT_EQ(scores.zone_error[kLiquid], 0.0625 / 2);
  EXPECT_EQ(scores.zone_error[kInterface], 0.25);
  EXPECT_EQ(scores.zone_error[kSolid], 0);
  EXPECT_EQ(scores.overlap, 0.5);
}

TEST(Scores, PoolingRunsIsScoringThemAsOneField) {
  Random random(1, "scores");
  Field truth({6, 20}), mean({6, 20});
  std::vector<RunScore> runs;
  for (int run = 0; run < 5; ++run) {
    Field part_truth({6, 4}), part_mean({6, 4});
    for (int cell = 0; cell < 24; ++cell) {
      truth[24 * run + cell] = part_truth[cell] = random.uniform() * (run + 1) / 5;
      mean[24 * run + cell] = part_mean[cell] = random.uniform();
    }
    runs.push_back(RunScore::from_value(score(part_truth, part_mean).to_value()));
  }
  const RunScore whole = score(truth, mean);
  EXPECT_NEAR(pool(runs).r2, pool({&whole, 1}).r2, 1e-12);
}

TEST(Scores, SurviveAMeltedSeed) {
  const RunScore met = score(Field(kSquare), Field(kSquare));
  EXPECT_EQ(pool({&met, 1}).r2, 1);
  EXPECT_EQ(pool({&met, 1}).overlap, 1);
  EXPECT_FALSE(pool({&met, 1}).zone_error[kSolid]);
  const RunScore missed = score(Field(kSquare), Field(kSquare, 0.1F));
  EXPECT_EQ(pool({&missed, 1}).r2, 0);
}

TEST(Scores, UncertaintyWeighsThePredictedZones) {
  const Prediction prediction{{kSquare, {0, 0, 0.5, 1}}, {kSquare, {1, 3, 4, 8}}};
  EXPECT_DOUBLE_EQ(score_run(Field(kSquare), prediction, Boundary::kUnknown).uncertainty,
                   0.1 * 2 + 0.6 * 4 + 0.3 * 8);
}

TEST(RankCorrelation, SharesRanksAmongTies) {
  // Ranks 1 2 3 4 5 against 1 2 3.5 5 3.5.
  const std::vector<double> a{1, 2, 3, 4, 5}, b{5, 6, 7, 8, 7}, constant(5, 1);
  EXPECT_DOUBLE_EQ(*rank_correlation(a, b), 8 / std::sqrt(10 * 9.5));
  EXPECT_FALSE(rank_correlation(a, constant));
}

}  // namespace
}  // namespace dendrix
