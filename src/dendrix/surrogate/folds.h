#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "dendrix/surrogate/surrogate.h"

namespace dendrix {

// Indices of runs to train on, and of those to predict.
struct Fold {
  std::vector<std::size_t> train;
  std::vector<std::size_t> test;
};

// Deals the runs at random into `count` folds of even size, or one a run if there are fewer runs.
std::vector<Fold> make_folds(std::size_t runs, std::size_t count, std::uint64_t seed);

// Each trains on two runs and tests on a third: `count` different choices at random, or all there
// are if those are fewer.
std::vector<Fold> make_pair_folds(std::size_t runs, std::size_t count, std::uint64_t seed);

std::vector<const Run*> select(Runs runs, std::span<const std::size_t> indices);

// For the training of one fold, from the seed of them all.
std::uint64_t fold_seed(std::uint64_t seed, std::size_t fold);

// Predicts the fold's test runs by a model of its training runs. `sink` gets indices into `runs`.
void predict_fold(const Surrogate& model, const Fold& fold, Runs runs, std::span<const int> steps,
                  const StepSink& sink, Progress& progress);

// Surrogate::predict_held_out for a model with nothing to share between folds: fits a new one, from
// `make`, for each.
void predict_by_folds(const std::function<std::unique_ptr<Surrogate>()>& make, std::size_t count,
                      Runs runs, std::span<const int> steps, const Training& training,
                      const StepSink& sink);

// The same for models that are quick and small, which are best fitted side by side. `fitted`
// returns a model trained on the runs it is given, and begins no task on the training's progress.
void predict_by_parallel_folds(
    const std::function<std::unique_ptr<Surrogate>(Runs, const Training&)>& fitted,
    std::size_t count, Runs runs, std::span<const int> steps, const Training& training,
    const StepSink& sink);

}  // namespace dendrix
