#include "dendrix/surrogate/circuit/vqc.h"

#include "dendrix/surrogate/testing.internal.h"

namespace dendrix {
namespace {

constexpr const char* kSmallVqc = "model = 'vqc'\nqubits = 3\nlayers = 3\niterations = 300";

TEST(Vqc, LearnsWithAndWithoutSnapshotsAndSurvivesSaving) {
  const ThreadLimit alone(1);
  for (const std::vector<int>& snapshots : {std::vector{30, 60}, std::vector<int>{}}) {
    const Problem problem = ellipse_problem(snapshots);
    const std::vector<dendrix::Run> fresh = ellipse_runs(problem, 5, 2);
    const auto model = fitted(kSmallVqc, problem, ellipse_runs(problem, 12, 1));
    std::vector<Prediction> predicted = predictions(*model, fresh);
    EXPECT_GT(r2_of(predicted, problem, fresh), 0.9);
    EXPECT_EQ(model->details().at("features").list().size(), 3);
    EXPECT_TRUE(identical(predicted, predictions(*reloaded(*model, kSmallVqc, problem), fresh)));
    for (Prediction& one : predicted) one.mean = one.classical;
    EXPECT_GT(r2_of(predicted, problem, fresh), 0.9);
  }
}

TEST(Vqc, HeldOutPredictionsDoNotDependOnThreads) {
  const Problem problem = ellipse_problem({60});
  const auto with = [&](int threads) {
    const ThreadLimit limit(threads);
    return held_out(*unfitted("model = 'vqc'\nqubits = 2\niterations = 10", problem),
                    ellipse_runs(problem, 3, 1));
  };
  EXPECT_TRUE(identical(with(1), with(3)));
}

TEST(Vqc, NamedFeaturesKeepTheirOrderAndValues) {
  const Problem problem = ellipse_problem({60});
  const std::vector<dendrix::Run> runs = ellipse_runs(problem, 3, 1);
  const auto model = fitted(
      "model = 'vqc'\niterations = 1\nfeatures = ['phi@60[+2,-1]', 'phi', 'a']", problem, runs);
  const Field& phi = runs[0].field("phi", 60);
  const Cells cell{static_cast<std::uint32_t>(phi.grid().index(14, 9))};
  EXPECT_THAT(dynamic_cast<const Vqc&>(*model).features_at(runs[0], cell).values,
              testing::Pointwise(
                  testing::DoubleNear(1e-6),
                  std::vector<double>{phi(16, 8), phi(14, 9), (runs[0].point.at("a") - 4) / 6}));
}

TEST(Vqc, RefusesFeaturesThatItCannotUse) {
  const Problem problem = ellipse_problem({60});
  const auto with = [&](const std::string& keys) {
    fitted("model = 'vqc'\n" + keys, problem, ellipse_runs(problem, 1, 1));
  };
  EXPECT_REFUSED(with("qubits = 21"), "surrogate.qubits = 21");
  EXPECT_REFUSED(with("qubits = 3\nfeatures = ['a', 'phi']"), "at most 2, the number of features");
  EXPECT_REFUSED(with("features = ['phi@50[+0,+0]']"), "\"phi@50[+0,+0]\" is not");
  EXPECT_REFUSED(with("features = ['phi', 'phi']"), "each feature once");
  EXPECT_REFUSED(with("features = ['phi', 'a']"), "feature a is constant");
  EXPECT_REFUSED(with("qubits = 2\nfeatures = ['phi', 'a', 'b']"), "other features are constant");
}

}  // namespace
}  // namespace dendrix
