#include "dendrix/surrogate/folds.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <string>

#include "dendrix/core/parallel.h"
#include "dendrix/core/random.h"

namespace dendrix {

std::vector<Fold> make_folds(std::size_t runs, std::size_t count, std::uint64_t seed) {
  std::vector<std::size_t> place(runs);
  std::iota(place.begin(), place.end(), 0);
  Random(seed, "folds", runs).shuffle(place);
  std::vector<Fold> folds(std::min(count, runs));
  for (std::size_t fold = 0; fold < folds.size(); ++fold) {
    for (std::size_t run = 0; run < runs; ++run) {
      (place[run] % folds.size() == fold ? folds[fold].test : folds[fold].train).push_back(run);
    }
  }
  return folds;
}

std::vector<Fold> make_pair_folds(std::size_t runs, std::size_t count, std::uint64_t seed) {
  const double choices = runs * (runs - 1.0) / 2 * (runs - 2.0);
  Random random(seed, "pairs", runs);
  std::set<std::array<std::size_t, 3>> picks;
  while (picks.size() < std::min<double>(count, choices)) {
    const std::array pick{random.below(runs), random.below(runs), random.below(runs)};
    if (pick[0] < pick[1] && pick[2] != pick[0] && pick[2] != pick[1]) picks.insert(pick);
  }
  std::vector<Fold> folds;
  folds.reserve(picks.size());
  for (const auto& [first, second, test] : picks) folds.push_back({{first, second}, {test}});
  return folds;
}

std::vector<const Run*> select(Runs runs, std::span<const std::size_t> indices) {
  std::vector<const Run*> selected(indices.size());
  std::ranges::transform(indices, selected.begin(), [&](std::size_t index) { return runs[index]; });
  return selected;
}

std::uint64_t fold_seed(std::uint64_t seed, std::size_t fold) {
  return Random(seed, "fold", fold).bits();
}

void predict_fold(const Surrogate& model, const Fold& fold, Runs runs, std::span<const int> steps,
                  const StepSink& sink, Progress& progress) {
  for (const int step : steps) {
    const auto forward = [&](std::size_t test, Prediction prediction) {
      sink(fold.test[test], step, std::move(prediction));
    };
    model.predict(select(runs, fold.test), step, forward, progress);
  }
}

void predict_by_folds(const std::function<std::unique_ptr<Surrogate>()>& make, std::size_t count,
                      Runs runs, std::span<const int> steps, const Training& training,
                      const StepSink& sink) {
  const std::vector<Fold> folds = make_folds(runs.size(), count, training.seed);
  for (std::size_t index = 0; index < folds.size(); ++index) {
    const Fold& fold = folds[index];
    Training own{fold_seed(training.seed, index), training.progress, {}};
    if (!training.checkpoints.empty()) {
      own.checkpoints = training.checkpoints / ("fold-" + std::to_string(index));
      std::filesystem::create_directories(own.checkpoints);
    }
    const std::unique_ptr<Surrogate> model = make();
    model->fit(select(runs, fold.train), own);
    training.progress.begin("Predicting held-out runs", fold.test.size() * steps.size());
    predict_fold(*model, fold, runs, steps, sink, training.progress);
  }
}

void predict_by_parallel_folds(
    const std::function<std::unique_ptr<Surrogate>(Runs, const Training&)>& fitted,
    std::size_t count, Runs runs, std::span<const int> steps, const Training& training,
    const StepSink& sink) {
  const std::vector<Fold> folds = make_folds(runs.size(), count, training.seed);
  training.progress.begin("Predicting held-out runs", runs.size() * steps.size());
  parallel_for(folds.size(), [&](std::size_t index) {
    const Training own{fold_seed(training.seed, index), training.progress, {}};
    const std::unique_ptr<Surrogate> model = fitted(select(runs, folds[index].train), own);
    predict_fold(*model, folds[index], runs, steps, sink, training.progress);
  });
}

}  // namespace dendrix
