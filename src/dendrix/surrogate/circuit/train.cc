#include <algorithm>
#include <cmath>
#include <numbers>

#include "dendrix/core/parallel.h"
#include "dendrix/surrogate/adam.h"
#include "dendrix/surrogate/circuit/approximator.internal.h"

namespace dendrix {
namespace {

constexpr double kHuberThreshold = 0.25;

double loss_slope(CircuitLoss loss, double error) {
  return loss == CircuitLoss::kHuber ? std::clamp(error, -kHuberThreshold, kHuberThreshold) : error;
}

double total_loss(CircuitLoss loss, std::span<const double> outputs,
                  std::span<const double> targets) {
  double sum = 0;
  for (std::size_t row = 0; row < outputs.size(); ++row) {
    const double error = outputs[row] - targets[row];
    sum += loss_slope(loss, error) * (error - loss_slope(loss, error) / 2);
  }
  return sum;
}

WeightVector descend(const Approximator& approximator, WeightVector weights,
                     const SampleTable& rows, std::span<const double> targets,
                     const CircuitOptions& options, Random picks, Progress& progress) {
  Adam<double> adam;
  SampleTable batch{rows.names, std::vector<double>(options.batch * rows.width())};
  std::vector<double> batch_targets(options.batch);
  const LossSlope slope = [&](std::size_t row, double output) {
    return loss_slope(options.loss, output - batch_targets[row]) / options.batch;
  };
  for (int iteration = 0; iteration < options.iterations; ++iteration) {
    for (int i = 0; i < options.batch; ++i) {
      const std::size_t row = picks.below(rows.size());
      std::ranges::copy(rows.row(row), &batch.values[i * rows.width()]);
      batch_targets[i] = targets[row];
    }
    const double phase = options.decay ? std::numbers::pi * iteration / options.iterations : 0;
    adam.step(weights, approximator.loss_gradient(weights, batch, slope),
              options.learning_rate * (1 + std::cos(phase)) / 2);
    progress.tick();
  }
  return weights;
}

}  // namespace

FitProbe::FitProbe(const SampleTable& all, std::span<const double> all_targets,
                   const CircuitOptions& options)
    : rows{all.names, {}} {
  const std::size_t count =
      std::min(all.size(), static_cast<std::size_t>(options.iterations) * options.batch);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t row = i * all.size() / count;
    rows.values.insert(rows.values.end(), all.row(row).begin(), all.row(row).end());
    targets.push_back(all_targets[row]);
  }
}

WeightVector train(const Approximator& approximator, const SampleTable& rows,
                   std::span<const double> targets, const CircuitOptions& options,
                   std::uint64_t seed, Progress& progress) {
  std::vector<WeightVector> results(options.restarts + 1);
  std::vector<double> losses(results.size());
  const FitProbe probe(rows, targets, options);
  parallel_for(results.size(), [&](std::size_t i) {
    Random random(seed, "start", i);
    results[i] = descend(approximator, approximator.start(random), rows, targets, options,
                         Random(seed, "batches", i), progress);
    if (results.size() > 1) {
      losses[i] =
          total_loss(options.loss, approximator.outputs(results[i], probe.rows), probe.targets);
    }
  });
  return results[std::ranges::min_element(losses) - losses.begin()];
}

}  // namespace dendrix
