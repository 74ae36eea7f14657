#include "dendrix/surrogate/front/growth.h"

#include <algorithm>
#include <cmath>

#include "dendrix/core/parallel.h"
#include "dendrix/surrogate/front/features.h"
#include "dendrix/surrogate/saved.h"

namespace dendrix {
namespace {

constexpr std::size_t kWidth = 48;
constexpr int kLeastSteps = 300;

std::string network_name(const std::string& name, std::size_t index) {
  return name + "/network" + std::to_string(index);
}

// Draws in the long tails that many features have.
Matrix tamed(Matrix scaled) {
  for (float& value : scaled.values()) value /= std::sqrt(std::sqrt(1 + value * value));
  return scaled;
}

}  // namespace

// Fits the forecaster, and describes cells by the forecasts that left their run out.
Examples GrowthModel::sample(const Problem& problem, Runs runs, std::size_t cells_a_run,
                             const Training& training) {
  const std::vector<Forecaster::Numbers> numbers = forecaster_.fit(problem, runs);
  std::vector<Examples> parts(runs.size());
  parallel_for(runs.size(), [&](std::size_t index) {
    training.progress.throw_if_cancelled();
    const Run& run = *runs[index];
    const FrontFeatures features(problem, run,
                                 forecaster_.expand(numbers[index], problem.domain.grid));
    // A larger crystal has more interface to get wrong.
    const double weight = 0.5 + std::sqrt(solid_share(numbers[index][kSize], run.traits));
    const Cells cells = features.sample(std::ceil(weight * cells_a_run) + 1,
                                        Random(training.seed, "front cells", index).uniform());
    parts[index] = examples_of(features.rows(cells), problem.truth(run), cells);
  });
  return join(parts);
}

void GrowthModel::fit(const Problem& problem, Runs runs, const GrowthEffort& effort,
                      const Training& training) {
  // More runs each give fewer cells, so the work grows as the root of their number.
  const std::size_t cells_a_run = std::min<std::size_t>(
      effort.cells * std::sqrt(100.0 / runs.size()), problem.domain.grid.cells());
  Examples examples = sample(problem, runs, cells_a_run, training);
  scaling_ = Scaling(examples.inputs);
  examples.inputs = tamed(scaling_.apply(std::move(examples.inputs)));

  const int steps =
      std::max<int>(kLeastSteps, effort.passes * examples.targets.size() / Network::kBatch);
  // Without snapshots much of each run is unexplained, and few runs would be learnt by heart.
  const float decay = problem.snapshots.empty() ? std::clamp(42.0 / runs.size(), 0.3, 2.4) : 0.25;
  networks_.resize(effort.networks);
  parallel_for(networks_.size(), [&](std::size_t index) {
    Random random(training.seed, "front network", index);
    networks_[index] = Network(scaling_.columns(), kWidth, random);
    networks_[index].train(examples, steps, decay, random, training.progress);
  });
}

Prediction GrowthModel::predict(const Problem& problem, const Run& run) const {
  const Grid& grid = problem.domain.grid;
  const FrontFeatures features(problem, run,
                               forecaster_.expand(forecaster_.predict(problem, run), grid));
  // The variance is what the networks expect, and how they disagree.
  const auto vote = [&](Matrix rows, std::span<float> mean, std::span<float> spread) {
    const Matrix inputs = tamed(scaling_.apply(std::move(rows)));
    std::vector<std::vector<Network::Estimate>> votes;
    votes.reserve(networks_.size());
    for (const Network& network : networks_) votes.push_back(network.predict(inputs));
    for (std::size_t row = 0; row < inputs.rows(); ++row) {
      float sum = 0, variance = 0;
      for (const auto& one : votes) sum += one[row].value;
      mean[row] = sum / votes.size();
      for (const auto& one : votes) {
        const float gap = one[row].value - mean[row];
        variance += one[row].variance + gap * gap;
      }
      spread[row] = std::sqrt(variance / votes.size());
    }
  };
  return predict_cells([&](auto cells) { return features.rows(cells); }, grid, run.traits.symmetry,
                       vote);
}

void GrowthModel::save(ArchiveWriter& archive, const std::string& name) const {
  if (!fitted()) return;
  forecaster_.save(archive, name + "/forecast");
  scaling_.save(archive, name);
  for (std::size_t index = 0; index < networks_.size(); ++index) {
    networks_[index].save(archive, network_name(name, index));
  }
}

GrowthModel GrowthModel::load(const ArchiveReader& archive, const std::string& name,
                              const Grid& grid) {
  GrowthModel model;
  if (!archive.has(name)) return model;
  model.forecaster_ = Forecaster::load(archive, name + "/forecast", grid);
  model.scaling_ = Scaling::load(archive, name);
  for (std::size_t index = 0; index == 0 || archive.has(network_name(name, index)); ++index) {
    model.networks_.push_back(
        Network::load(archive, network_name(name, index), model.scaling_.columns()));
  }
  return model;
}

}  // namespace dendrix
