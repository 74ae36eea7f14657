#include "dendrix/surrogate/trees/search.h"

#include <algorithm>
#include <numeric>

#include "dendrix/core/parallel.h"
#include "dendrix/surrogate/folds.h"

namespace dendrix {
namespace {

constexpr std::size_t kSearchFolds = 5;
constexpr int kMostTrees = 200;
constexpr int kTreeStep = 50;
constexpr std::size_t kSizes = kMostTrees / kTreeStep;

// All but the number of trees: a smaller forest is the start of the largest.
std::vector<Boosting> candidates() {
  std::vector<Boosting> all;
  for (const int depth : {3, 5, 7}) {
    for (const double rate : {0.01, 0.1, 0.2}) {
      for (const double rows : {0.8, 1.0}) {
        for (const double columns : {0.8, 1.0}) {
          all.push_back({kMostTrees, depth, rate, rows, 1, columns});
        }
      }
    }
  }
  return all;
}

// Appends the summed squared error of the first 50, 100, … trees.
void append_errors(const Forest& forest, const Examples& test, std::vector<double>& errors) {
  const Matrix contributions = forest.contributions(test.inputs);
  std::vector<float> left = test.targets;
  for (std::size_t tree = 0; tree < forest.trees(); ++tree) {
    for (std::size_t row = 0; row < left.size(); ++row) left[row] -= contributions(tree, row);
    if ((tree + 1) % kTreeStep != 0) continue;
    double sum = 0;
    for (const float value : left) sum += (value - forest.base) * (value - forest.base);
    errors.push_back(sum);
  }
}

Examples gather(const std::vector<Examples>& runs, const std::vector<std::size_t>& indices) {
  std::vector<const Examples*> parts(indices.size());
  std::ranges::transform(indices, parts.begin(), [&](std::size_t run) { return &runs[run]; });
  return join(parts);
}

}  // namespace

Boosting search_settings(const std::vector<Examples>& runs, const Training& training) {
  const std::vector<Boosting> settings = candidates();
  const std::vector<Fold> folds = make_folds(runs.size(), kSearchFolds, training.seed);
  std::vector<std::vector<double>> errors(folds.size());
  parallel_for(folds.size(), [&](std::size_t fold) {
    const Examples train = gather(runs, folds[fold].train);
    Booster booster(train);
    const Examples test = gather(runs, folds[fold].test);
    const double mean =
        std::reduce(train.targets.begin(), train.targets.end(), 0.0) / train.targets.size();
    for (Boosting candidate : settings) {
      candidate.base = mean;
      const Boosted grown = booster.grow(candidate, training.seed, training.progress);
      append_errors(grown.forest, test, errors[fold]);
    }
  });

  std::vector<double> total(settings.size() * kSizes);
  for (const auto& fold : errors) std::ranges::transform(total, fold, total.begin(), std::plus());
  const std::size_t place = std::ranges::min_element(total) - total.begin();
  Boosting best = settings[place / kSizes];
  best.trees = (place % kSizes + 1) * kTreeStep;
  return best;
}

}  // namespace dendrix
