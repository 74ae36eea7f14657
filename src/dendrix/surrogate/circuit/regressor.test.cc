#include "dendrix/surrogate/circuit/regressor.h"

#include <cmath>

#include "dendrix/core/parallel.h"
#include "dendrix/core/testing.internal.h"
#include "dendrix/surrogate/circuit/approximator.internal.h"
#include "dendrix/surrogate/circuit/feature_choice.h"

namespace dendrix {
namespace {

constexpr CircuitOptions kQuick{.layers = 4, .batch = 32, .iterations = 400};

SampleTable normal_rows(std::size_t width, std::size_t size, std::uint64_t seed) {
  SampleTable rows;
  Random random(seed, "rows");
  for (std::size_t k = 0; k < width; ++k) rows.names.push_back("f" + std::to_string(k));
  for (std::size_t i = 0; i < width * size; ++i) rows.values.push_back(random.normal());
  return rows;
}

// Far from [-1, 1], with a deviation near 5, and not a sum of one term a feature.
std::vector<double> saddle(const SampleTable& rows) {
  std::vector<double> targets(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    targets[i] = 100 + 12 * std::tanh(rows.row(i)[0]) * std::tanh(rows.row(i)[1]);
  }
  return targets;
}

double rms_difference(const std::vector<double>& a, const std::vector<double>& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += std::pow(a[i] - b[i], 2);
  return std::sqrt(sum / a.size());
}

double rms(const std::vector<double>& a) {
  return rms_difference(a, std::vector<double>(a.size()));
}

CircuitRegressor fit(const CircuitOptions& options, const SampleTable& rows,
                     const std::vector<double>& targets) {
  Progress progress;
  return CircuitRegressor::fit(options, rows, targets, 1, progress);
}

class Regressor : public testing::Test {
 protected:
  const ThreadLimit limit{1};
  SampleTable rows = normal_rows(2, 1000, 1);
  std::vector<double> targets = saddle(rows);
  const SampleTable fresh = normal_rows(2, 2000, 2);
};

TEST_F(Regressor, BothModelsLearnWithEveryObservableAndLoss) {
  for (const Observable observable : {Observable::kX, Observable::kY, Observable::kZ}) {
    CircuitOptions options = kQuick;
    options.observable = observable;
    options.loss = observable == Observable::kY ? CircuitLoss::kHuber : CircuitLoss::kSquared;
    const CircuitRegressor model = fit(options, rows, targets);
    EXPECT_LT(rms_difference(model.predict(fresh).means, saddle(fresh)), 1);
    EXPECT_LT(rms_difference(model.predict_classical(fresh), saddle(fresh)), 1);
  }
}

TEST_F(Regressor, TheTwinHasTheSameSize) {
  CircuitOptions paper{.input_scales = false, .iterations = 1};
  const SampleTable wide = normal_rows(8, 10, 1);
  const CircuitRegressor model = fit(paper, wide, saddle(wide));
  EXPECT_EQ(model.trained_weights(), 8 * 7 * 3 + 2);
  EXPECT_EQ(model.classical_weights(), 17 * (8 + 2) + 1);
  EXPECT_EQ(model.to_value().at("circuit").list()[kInputScale].number(), 1);
}

TEST_F(Regressor, SpreadIsTheSizeOfTheNoise) {
  Random random(1, "noise");
  for (double& target : targets) target += 2 * random.normal();
  EXPECT_NEAR(rms(fit(kQuick, rows, targets).predict(fresh).spreads), 2, 0.3);
}

TEST_F(Regressor, ShotNoiseFallsAsTheRootAndIsInTheSpread) {
  const auto with = [&](int shots) {
    CircuitOptions options = kQuick;
    options.shots = shots;
    return fit(options, rows, targets).predict(fresh);
  };
  const auto exact = with(0);
  const auto few = with(16);
  const double noise = rms_difference(few.means, exact.means);
  EXPECT_NEAR(noise / rms_difference(with(1600).means, exact.means), 10, 1);
  EXPECT_NEAR(rms(few.spreads) / std::hypot(noise, rms(exact.spreads)), 1, 0.1);
}

TEST_F(Regressor, RestartsKeepTheBestOnAnyThreads) {
  const auto with = [&](int restarts, int threads) {
    const ThreadLimit own(threads);
    return fit({.layers = 2, .iterations = 20, .restarts = restarts}, rows, targets).predict(rows);
  };
  EXPECT_LT(rms_difference(with(7, 1).means, targets), rms_difference(with(0, 1).means, targets));
  EXPECT_EQ(with(7, 1).means, with(7, 3).means);
}

TEST_F(Regressor, SurvivesSaving) {
  const CircuitRegressor model = fit({.iterations = 5, .shots = 10}, rows, targets);
  Value saved = parse_json(to_json(model.to_value()));
  const CircuitRegressor loaded = CircuitRegressor::from_value(saved);
  EXPECT_EQ(loaded.predict(fresh).means, model.predict(fresh).means);
  EXPECT_EQ(loaded.predict(fresh).spreads, model.predict(fresh).spreads);
  EXPECT_EQ(loaded.predict_classical(fresh), model.predict_classical(fresh));
  saved["options"]["layers"] = 8;
  EXPECT_THROW(CircuitRegressor::from_value(saved), Error);
}

TEST_F(Regressor, PredictsAConstantTarget) {
  const auto estimates = fit({.iterations = 5}, rows, std::vector(1000, 3.0)).predict(fresh);
  EXPECT_THAT(estimates.means, testing::Each(3.0));
  EXPECT_THAT(estimates.spreads, testing::Each(0.0));
}

TEST_F(Regressor, RefusesBadInput) {
  EXPECT_REFUSED(fit(kQuick, normal_rows(21, 1000, 1), targets), "21 features: must be 1 to 20");
  EXPECT_REFUSED(fit(kQuick, fresh, targets), "2000 rows and 1000 targets");
  EXPECT_REFUSED(fit({.iterations = 1}, rows, targets).predict(normal_rows(3, 1, 1)), "must be 2");
  for (std::size_t i = 0; i < rows.size(); ++i) rows.values[2 * i + 1] = 0.1;
  EXPECT_REFUSED(fit(kQuick, rows, targets), "feature f1 is constant (0.1)");
  rows.values[6] = NAN;
  EXPECT_REFUSED(fit(kQuick, rows, targets), "feature f0 is nan in row 3");
  targets[2] = INFINITY;
  EXPECT_REFUSED(fit(kQuick, rows, targets), "the target is inf in row 2");
}

TEST(Approximators, GradientsAgreeWithFiniteDifferences) {
  const SampleTable rows = normal_rows(3, 5, 1);
  const CircuitApproximator circuit(3, {.layers = 2});
  const NetworkApproximator network(3, 32);
  for (const Approximator* approximator :
       std::initializer_list<const Approximator*>{&circuit, &network}) {
    const WeightVector weights = normal_rows(1, approximator->size(), 3).values;
    const WeightVector gradient = approximator->loss_gradient(
        weights, rows, [](std::size_t, double output) { return 2 * output; });
    for (std::size_t k = 0; k < weights.size(); ++k) {
      const auto loss = [&](double change) {
        WeightVector changed = weights;
        changed[k] += change;
        return rows.size() * std::pow(rms(approximator->outputs(changed, rows)), 2);
      };
      EXPECT_NEAR(gradient[k], (loss(0.005) - loss(-0.005)) / 0.01, 5e-3) << k;
    }
  }
}

TEST(FeatureChoice, FindsWhatMattersAndSkipsCopiesAndConstants) {
  SampleTable rows = normal_rows(6, 2000, 1);
  std::vector<double> targets;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    double* x = &rows.values[6 * i];
    x[0] = 7;
    x[5] = x[4];
    targets.push_back(1 / (1 + std::exp(-4 * x[4] - x[2])));
  }
  EXPECT_THAT(choose_features(rows, targets, 2), testing::ElementsAre(4, 2));
  EXPECT_THAT(choose_features(rows, targets, 6), testing::UnorderedElementsAre(1, 2, 3, 4, 5));
}

}  // namespace
}  // namespace dendrix
