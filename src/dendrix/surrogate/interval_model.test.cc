#include "dendrix/surrogate/interval_model.h"

#include <gtest/gtest.h>

#include <cmath>

#include "dendrix/core/random.h"

namespace dendrix {
namespace {

using Samples = std::vector<IntervalModel::Sample>;

IntervalModel stored(ShapeMeasure measure, const Samples& samples) {
  const std::string text = to_json(IntervalModel(measure, samples).to_value());
  return IntervalModel::from_value(measure, parse_json(text));
}

TEST(IntervalModel, UndoesABlurOfTheInterfaceLengthButNotOfTheSolidFraction) {
  Random random(1, "blur");
  Samples samples;
  while (samples.size() < 30) {
    const double truth = 0.2 + random.uniform() / 2, doubt = 0.01 + random.uniform() / 10;
    samples.push_back({truth, truth * std::exp(-3 * doubt), doubt});
  }
  EXPECT_NEAR(stored(kInterfaceLength, samples).at(0.5, 0.1).best, 0.5 * std::exp(0.3), 1e-9);
  EXPECT_EQ(stored(kInterfaceLength, samples).at(0, 0.1).best, 0);
  EXPECT_EQ(stored(kSolidFraction, samples).at(0.5, 0.1).best, 0.5);
}

TEST(IntervalModel, CoversTheFewRunsThatHaveSideBranches) {
  Random random(1, "branches");
  const auto branched = [&] { return IntervalModel::Sample{1 + random.normal() / 10, 1, 0.1}; };
  constexpr int kTrials = 1000;
  double covered = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    Samples samples(130, {0, 0, 0.1});
    while (samples.size() < 139) samples.push_back(branched());
    const Interval interval = IntervalModel(kSideBranchSpacing, samples).at(1, 0.1);
    const double truth = branched().truth;
    covered += interval.low <= truth && truth <= interval.high ? 1 : 0;
  }
  EXPECT_NEAR(covered / kTrials, 0.9, 0.03);
}

TEST(IntervalModel, DoubtsAFeatureThatNoHeldOutRunShowed) {
  const IntervalModel model = stored(kSideBranchSpacing, Samples(30, {0, 0, 0.1}));
  EXPECT_EQ(model.at(0.4, 0.1).low, 0);
  EXPECT_NEAR(model.at(0.4, 0.1).high, 0.8, 1e-5);
  EXPECT_EQ(model.at(0, 0.1).high, 0);
}

}  // namespace
}  // namespace dendrix
