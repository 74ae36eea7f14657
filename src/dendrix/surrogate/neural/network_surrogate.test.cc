#include <cmath>
#include <deque>

#include "dendrix/core/parallel.h"
#include "dendrix/core/random.h"
#include "dendrix/core/testing.internal.h"
#include "dendrix/io/archive.h"
#include "dendrix/surrogate/model.h"
#include "dendrix/surrogate/networks.h"
#include "dendrix/surrogate/neural/window.internal.h"
#include "dendrix/surrogate/options.h"

namespace dendrix {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr int kLastStep = 8;

// Discs whose radius is speed · (1 + step / 8), on an odd and oblong grid.
class Discs {
 public:
  explicit Discs(int count, std::uint64_t seed = 1) {
    for (int index = 0; index < count; ++index) {
      Run& run = store_.emplace_back();
      run.point = {{"speed", 1.5 + 1.5 * Random(seed, "speed", index).uniform()}};
      run.traits.origin = kGrid.centre();
      run.traits.symmetry = {kGrid.centre(), {kHalfTurn}};
      for (const int step : {2, 4, 6, kLastStep}) run.fields[{"phi", step}] = disc(run, step);
      runs.push_back(&run);
    }
  }

  static Field disc(const Run& run, int step) {
    const double radius = run.point.at("speed") * (1 + step / 8.0);
    Field phi(kGrid);
    for (std::size_t cell = 0; cell < phi.size(); ++cell) {
      const auto [x, y, z] = kGrid.node(cell);
      const double distance = std::hypot(x - kGrid.centre()[0], y - kGrid.centre()[1]);
      phi[cell] = 1 / (1 + std::exp(3 * (distance - radius)));
    }
    return phi;
  }

  Run& operator[](std::size_t index) { return store_[index]; }

  static constexpr Grid kGrid{15, 12};
  std::vector<const Run*> runs;

 private:
  std::deque<Run> store_;
};

Problem disc_problem(std::vector<int> snapshots = {2}) {
  return {ParameterSpace({Parameter::range("speed", 1.5, 3)}),
          {Discs::kGrid, Boundary::kPeriodic},
          {"phi"},
          std::move(snapshots),
          kLastStep};
}

std::unique_ptr<Surrogate> make(const std::string& model, const std::string& keys,
                                const Problem& problem = disc_problem()) {
  const std::string table = "model = '" + model + "'\npasses = 4\nwidth = 8\n" + keys;
  return make_surrogate(SurrogateOptions::from_value(parse_toml(table, "test")), problem);
}

Progress silent;

std::vector<Prediction> predictions(const Surrogate& model, Runs runs, int step = kLastStep) {
  std::vector<Prediction> all(runs.size());
  model.predict(
      runs, step, [&](std::size_t index, Prediction one) { all[index] = std::move(one); }, silent);
  return all;
}

Field first_mean(const Surrogate& model) { return predictions(model, Discs(1, 9).runs)[0].mean; }

// The squared error on fresh runs, as a share of that of repeating the snapshot.
double error_share(const Surrogate& model, int step) {
  const Discs fresh(6, 2);
  const std::vector<Prediction> all = predictions(model, fresh.runs, step);
  double error = 0;
  double baseline = 0;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const Field truth = Discs::disc(*fresh.runs[index], step);
    const Field snapshot = Discs::disc(*fresh.runs[index], 2);
    for (std::size_t cell = 0; cell < truth.size(); ++cell) {
      error += std::pow(all[index].mean[cell] - truth[cell], 2);
      baseline += std::pow(snapshot[cell] - truth[cell], 2);
    }
  }
  return error / baseline;
}

// Counts batches, and asks to stop after some.
struct Counter : Progress {
  explicit Counter(int limit = -1) : limit(limit) {}
  void advance(std::int64_t, std::string_view detail) override {
    if (detail.find("loss") != std::string_view::npos && ++batches == limit) cancel();
  }
  void note(std::string_view text) override { notes += text; }

  int limit;
  int batches = 0;
  std::string notes;
};

class EachNetwork : public testing::TestWithParam<std::string> {
 protected:
  std::unique_ptr<Surrogate> fitted(std::uint64_t seed = 1,
                                    const std::string& keys = "epochs = 2") {
    auto model = make(GetParam(), keys);
    model->fit(discs_.runs, {seed, silent, {}});
    return model;
  }

  Discs discs_{11};
  ScratchFolder folder_;
};
INSTANTIATE_TEST_SUITE_P(Networks, EachNetwork, testing::Values("cnn", "cnn-pretrained", "unet"));

TEST_P(EachNetwork, LearnsAndIsLeastSureAtTheFront) {
  const auto model = fitted(1, "epochs = 30\npatience = 30\nlearning_rate = 5e-3");
  EXPECT_LT(error_share(*model, kLastStep), 0.2);
  const Prediction prediction = predictions(*model, discs_.runs)[0];
  const auto widest = std::ranges::max_element(prediction.spread) - prediction.spread.begin();
  EXPECT_GT(prediction.spread[widest], 5 * prediction.spread(0, 11));
  EXPECT_NEAR(prediction.mean[widest], 0.5, 0.45);
}

TEST_P(EachNetwork, DependsOnTheSeedButNotOnThreadsOrOtherRuns) {
  const auto with_threads = [&](int threads) {
    const ThreadLimit limit(threads);
    return predictions(*fitted(), discs_.runs)[3].mean;
  };
  const Field alone = predictions(*fitted(), Runs(discs_.runs).subspan(3, 1))[0].mean;
  EXPECT_EQ(with_threads(1), alone);
  EXPECT_EQ(with_threads(3), alone);
  EXPECT_NE(predictions(*fitted(2), discs_.runs)[3].mean, alone);
}

TEST_P(EachNetwork, ResumesToTheSameModel) {
  Counter whole;
  const auto undisturbed = make(GetParam(), "epochs = 3");
  undisturbed->fit(discs_.runs, {1, whole, {}});

  Counter stopped(whole.batches - 1);
  EXPECT_THROW(make(GetParam(), "epochs = 3")->fit(discs_.runs, {1, stopped, folder_.path()}),
               Cancelled);
  Counter rest;
  const auto resumed = make(GetParam(), "epochs = 3");
  resumed->fit(discs_.runs, {1, rest, folder_.path()});
  EXPECT_LT(rest.batches, whole.batches);
  EXPECT_EQ(first_mean(*resumed), first_mean(*undisturbed));
}

TEST_P(EachNetwork, IgnoresCheckpointsThatAreDamagedOrOfOtherData) {
  make(GetParam(), "epochs = 2")->fit(Discs(11, 5).runs, {1, silent, folder_.path()});
  const auto after_others = make(GetParam(), "epochs = 2");
  after_others->fit(discs_.runs, {1, silent, folder_.path()});
  EXPECT_EQ(first_mean(*after_others), first_mean(*fitted()));

  for (const auto& file : std::filesystem::directory_iterator(folder_.path())) {
    std::filesystem::resize_file(file, file.file_size() / 2);
  }
  Counter counter;
  const auto after_damage = make(GetParam(), "epochs = 2");
  after_damage->fit(discs_.runs, {1, counter, folder_.path()});
  EXPECT_THAT(counter.notes, HasSubstr("starts again"));
  EXPECT_EQ(first_mean(*after_damage), first_mean(*after_others));
}

TEST_P(EachNetwork, LoadsWhatItSavedAndNothingOfAnotherShape) {
  const auto model = fitted();
  ArchiveWriter writer(folder_ / "model.h5");
  model->save(writer);
  writer.commit();
  const ArchiveReader reader(folder_ / "model.h5");
  const auto loaded = make(GetParam(), "");
  loaded->load(reader);
  EXPECT_EQ(first_mean(*loaded), first_mean(*model));
  EXPECT_THAT([&] { make(GetParam(), "", disc_problem({2, 4}))->load(reader); },
              ThrowsMessage<Error>(HasSubstr("has shape")));
}

TEST_P(EachNetwork, NamesABadFieldAndKeepsTheLastGoodModel) {
  const auto model = fitted();
  const Field before = first_mean(*model);
  const auto fit = [&] { model->fit(discs_.runs, {1, silent, {}}); };
  discs_[4].fields.at({"phi", kLastStep})[7] = NAN;
  EXPECT_THAT(fit, ThrowsMessage<Error>(HasSubstr("phi at step 8")));
  discs_[4].fields[{"phi", 2}] = Field({12, 15});
  EXPECT_THAT([&] { predictions(*model, discs_.runs); },
              ThrowsMessage<Error>(HasSubstr("is 12×15, but the network takes 15×12")));
  EXPECT_EQ(first_mean(*model), before);
}

TEST_P(EachNetwork, ReportsDivergence) {
  EXPECT_THAT([&] { fitted(1, "epochs = 3\nlearning_rate = 1e30"); },
              ThrowsMessage<Error>(HasSubstr("surrogate.learning_rate")));
}

TEST_P(EachNetwork, PredictsEveryRunOnceWhenHeldOutEvenOfTwo) {
  std::array<int, 2> counts{};
  make(GetParam(), "epochs = 1")
      ->predict_held_out(Runs(discs_.runs).first(2), std::array{kLastStep}, {1, silent, {}},
                         [&](std::size_t index, int, const Prediction&) { ++counts.at(index); });
  EXPECT_THAT(counts, testing::Each(1));
}

TEST(Networks, StopEarlyWhenHeldOutRunsGetWorse) {
  Discs discs(10);
  for (float& phi : discs[9].fields.at({"phi", kLastStep})) phi = 1 - phi;
  const auto model = make("cnn", "epochs = 50\npatience = 2");
  model->fit(discs.runs, {1, silent, {}});
  const std::int64_t epochs = model->details().at("epochs").whole();
  EXPECT_LT(epochs, 15);
  EXPECT_EQ(model->details().at("best_epoch").whole(), epochs - 2);
}

TEST(Networks, DoNotStopForAHeldOutLossThatBarelyChanges) {
  Discs discs(10);
  std::ranges::fill(discs[9].fields.at({"phi", kLastStep}), 10.0F);  // an error of 9 to 10
  const auto model = make("cnn", "epochs = 6\npatience = 1");
  model->fit(discs.runs, {1, silent, {}});
  EXPECT_EQ(model->details().at("best_epoch"), Value(6));
}

TEST(Networks, FoldsTakeTheirOwnEpochs) {
  const Discs discs(4);
  const auto model = make("cnn", "epochs = 5\nfold_epochs = 3\nfolds = 2");
  Counter folds;
  model->predict_held_out(discs.runs, std::array{kLastStep}, {1, folds, {}},
                          [](std::size_t, int, const Prediction&) {});
  EXPECT_EQ(folds.batches, 2 * 3);
  Counter whole;
  model->fit(discs.runs, {1, whole, {}});
  EXPECT_EQ(whole.batches, 5);
}

TEST(Networks, CnnGoesOnFromItsWeights) {
  const Discs discs(9);
  const auto model = make("cnn", "epochs = 10");
  model->fit(discs.runs, {1, silent, {}});
  const double first_round = error_share(*model, kLastStep);
  model->fit(discs.runs, {1, silent, {}});
  EXPECT_LT(error_share(*model, kLastStep), 0.9 * first_round);
}

TEST(Networks, UnetPredictsUnseenStepsFromTheParametersAlone) {
  const auto model = make("unet", "epochs = 60\npatience = 60", disc_problem({}));
  model->fit(Discs(16).runs, {1, silent, {}});
  EXPECT_LT(error_share(*model, 5), 0.1);
  EXPECT_REFUSED(predictions(*model, Discs(1).runs, 1), "from 2 to 8");
  EXPECT_REFUSED(predictions(*model, Discs(1).runs, 9), "from 2 to 8");

  Discs pair(1);
  const Field symmetric = predictions(*model, pair.runs)[0].mean;
  EXPECT_EQ(symmetric(7 + 3, 5 + 2), symmetric(7 - 3, 5 - 2));
  pair[0].traits.symmetry = {};
  EXPECT_THAT(predictions(*model, pair.runs)[0].mean,
              testing::Pointwise(testing::FloatNear(0.2F), symmetric));
}

TEST(Networks, UnetIsCalibratedAtEachStepThatTheRunsKeepAlsoAfterLoading) {
  Discs discs(4);
  for (std::size_t run = 0; run < discs.runs.size(); ++run) {
    std::ranges::fill(discs[run].fields.at({"phi", 6}), 10.0F);  // an error of 9 to 10
  }
  const Value options = parse_toml("model = 'unet'\nwidth = 8\nepochs = 1\nfolds = 2", "test");
  Model trained(SurrogateOptions::from_value(options), disc_problem());
  trained.validate(discs.runs, {1, silent, {}});
  trained.fit(discs.runs, {1, silent, {}});
  const ScratchFolder folder;
  ArchiveWriter writer(folder / "model.h5");
  trained.save(writer);
  writer.commit();
  const Model model = Model::load(ArchiveReader(folder / "model.h5"));

  const auto expected_error = [&](int step) {
    double error = 0;
    const auto take = [&](std::size_t, const Forecast& one) { error = one.expected_error; };
    model.forecast(Runs(discs.runs).first(1), step, take, silent);
    return error;
  };
  EXPECT_EQ(expected_error(6), 1);  // the most that a spread can be
  EXPECT_EQ(expected_error(5), 1);
  EXPECT_LT(expected_error(4), 1);
  EXPECT_LT(expected_error(kLastStep), 1);
}

TEST(Networks, RefuseWhatTheyCannotLearn) {
  Problem solid = disc_problem();
  solid.domain.grid.nz = 8;
  EXPECT_REFUSED(make("unet", "", solid), "needs a 2D grid");
  EXPECT_REFUSED(make("cnn", "", disc_problem({})), "surrogate.snapshots");
  Problem huge = disc_problem();
  huge.domain.grid = {400'000, 400'000};
  EXPECT_REFUSED(make("cnn", "", huge), "memory");
  EXPECT_REFUSED(make("cnn", "epochs = 0"), "surrogate.epochs = 0");
  EXPECT_REFUSED(make("cnn", "dropout = nan"), "surrogate.dropout");
}

TEST(Window, ViewsReassembleToTheFieldOnAnyGrid) {
  using neural::Window;
  for (int trial = 0; trial < 60; ++trial) {
    Random random(1, "window", trial);
    const Grid grid{8 + static_cast<int>(random.below(9)), 8 + static_cast<int>(random.below(9))};
    const Domain domain{grid, static_cast<Boundary>(trial % 3)};
    Field field(grid);
    for (float& value : field) value = random.below(1000);
    const auto round_trip = [&](const std::vector<Window>& windows, const Symmetry& symmetry) {
      std::vector<std::vector<float>> images(windows.size());
      std::ranges::transform(windows, images.begin(), [&](auto& one) { return one.view(field); });
      return neural::assemble(grid, symmetry, windows, images);
    };
    EXPECT_EQ(round_trip({Window::whole(domain)}, {}), field);
    if (domain.boundary != Boundary::kPeriodic) continue;

    const Node centre = grid.node(random.below(grid.cells()));
    EXPECT_EQ(round_trip({Window::half(domain, centre), Window::half(domain, centre, true)}, {}),
              field);
    const Symmetry symmetry{centre, {kHalfTurn}};
    const auto first = representatives(grid, symmetry);
    for (std::size_t cell = 0; cell < field.size(); ++cell) field[cell] = field[first[cell]];
    EXPECT_EQ(round_trip({Window::half(domain, centre)}, symmetry), field);
  }
}

}  // namespace
}  // namespace dendrix
