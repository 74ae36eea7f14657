#include "dendrix/surrogate/calibration.h"

#include "dendrix/surrogate/testing.internal.h"

namespace dendrix {
namespace {

TEST(Margin, CoversNineInTenOfNewErrorsFromAnyNumberOfRuns) {
  Random random(1, "errors");
  for (const std::size_t runs : {2, 5, 9, 49}) {
    constexpr int kTrials = 2000;
    double covered = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      std::vector<double> errors(runs + 1), doubts(runs + 1);
      for (std::size_t run = 0; run <= runs; ++run) {
        doubts[run] = 1 + random.uniform();
        errors[run] = -doubts[run] * std::log(1 - random.uniform());
      }
      const Margin margin({errors.data(), runs}, {doubts.data(), runs});
      covered += errors.back() <= margin.at(doubts.back()) ? 1 : 0;
    }
    EXPECT_NEAR(covered / kTrials, 0.9, 0.025) << runs << " runs";
  }
}

TEST(Margin, GrowsWithTheDoubtOnlyIfErrorsDo) {
  std::vector<double> doubts(40, 1);
  std::fill_n(doubts.begin(), 20, 10);
  EXPECT_GT(Margin(doubts, doubts).at(10), 5 * Margin(doubts, doubts).at(1));
  const std::vector<double> even(40, 3);
  EXPECT_EQ(Margin(even, doubts).at(10), 3);
  EXPECT_EQ(Margin(even, doubts).at(1), 3);
}

TEST(ErrorModel, FindsTheFactorByWhichASpreadIsTooSmall) {
  const Grid grid{40, 40};
  Random random(1, "noise");
  Prediction prediction{Field(grid, 0.5F), Field(grid)};
  std::vector<ErrorModel::Tally> tallies;
  for (const float spread : {0.001F, 0.01F, 0.03F}) {
    std::ranges::fill(prediction.spread, spread);
    Field truth(grid);
    for (float& phi : truth) phi = 0.5 + 3 * spread * random.normal();
    std::ranges::copy(ErrorModel::tally(prediction, truth, Boundary::kPeriodic),
                      std::back_inserter(tallies));
  }
  std::ranges::fill(prediction.spread, 0.02F);
  EXPECT_NEAR(ErrorModel(tallies).spread(prediction, Boundary::kPeriodic)[0], 0.06, 0.003);
}

TEST(Calibration, GivesPersistenceAnHonestSpreadAndIntervals) {
  const Problem problem = ellipse_problem({85});
  const auto model = unfitted("model = 'persistence'", problem);
  const auto train = ellipse_runs(problem, 99, 1), test = ellipse_runs(problem, 100, 2);
  std::vector<CalibrationSample> samples;
  samples.reserve(train.size());
  for (const auto& run : train) {
    samples.push_back(calibration_sample(problem, run, 100, predictions(*model, {run})[0]));
  }
  const Calibration calibration =
      Calibration::from_value(parse_json(to_json(Calibration(samples).to_value())));

  double covered = 0, expected = 0, real = 0;
  for (const auto& run : test) {
    const Forecast forecast = calibration.apply(problem, run, predictions(*model, {run})[0]);
    const Field& truth = problem.truth(run);
    const double fraction = solid_fraction(truth, problem.domain.boundary);
    const Interval& interval = forecast.shape[kSolidFraction];
    covered += interval.low <= fraction && fraction <= interval.high ? 1 : 0;
    expected += std::pow(forecast.expected_error, 2) * truth.size();
    for (std::size_t cell = 0; cell < truth.size(); ++cell) {
      real += std::pow(truth[cell] - forecast.field.mean[cell], 2);
    }
    EXPECT_LT(forecast.field.spread(0, 19), std::ranges::max(forecast.field.spread) / 5);
  }
  EXPECT_NEAR(covered, 90, 9);  // two deviations, of the training runs and the fresh ones together
  EXPECT_NEAR(expected / real, 1, 0.1);
}

TEST(Calibration, APerfectModelOfNothingHasNoSpreadAndNoNan) {
  const Problem problem = ellipse_problem({});
  dendrix::Run melted;
  const Field nothing(problem.domain.grid);
  melted.fields[{"phi", 100}] = nothing;
  const std::vector samples(2, calibration_sample(problem, melted, 100, {nothing, nothing}));
  const Forecast forecast = Calibration(samples).apply(problem, melted, {nothing, nothing});
  EXPECT_EQ(forecast.expected_error, 0);
  for (const Interval& interval : forecast.shape) {
    EXPECT_EQ(interval.low, 0);
    EXPECT_NEAR(interval.high, 0, 1e-5);
  }
}

}  // namespace
}  // namespace dendrix
