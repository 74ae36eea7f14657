#include "dendrix/surrogate/front/growth.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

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

// A run, and where it stands in the lessons that have it.
struct SharedRun {
  const Run* run;
  std::vector<std::pair<std::size_t, std::size_t>> places;  // a lesson, and an index in its runs
};

std::vector<SharedRun> shared_runs(std::span<const GrowthModel::Lesson> lessons) {
  std::vector<SharedRun> all;
  std::map<const Run*, std::size_t> seen;
  for (std::size_t lesson = 0; lesson < lessons.size(); ++lesson) {
    for (std::size_t index = 0; index < lessons[lesson].runs.size(); ++index) {
      const auto [entry, is_new] = seen.emplace(lessons[lesson].runs[index], all.size());
      if (is_new) all.push_back({entry->first, {}});
      all[entry->second].places.emplace_back(lesson, index);
    }
  }
  return all;
}

// To sample from one of so many runs, of which `share` is solid.
std::size_t cells_to_sample(const GrowthEffort& effort, const Grid& grid, std::size_t runs,
                            double share) {
  // More runs each give fewer cells, so the work grows as the root of their number.
  const auto usual = std::min<std::size_t>(effort.cells * std::sqrt(100.0 / runs), grid.cells());
  // A larger crystal has more interface to get wrong.
  return std::ceil((0.5 + std::sqrt(share)) * usual) + 1;
}

}  // namespace

void GrowthModel::fit(const Problem& problem, std::span<const Lesson> lessons,
                      const GrowthEffort& effort, const Progress& progress) {
  std::vector<std::vector<Examples>> parts = sample(problem, lessons, effort, progress);
  parallel_for(lessons.size(), [&](std::size_t index) {
    const Lesson& lesson = lessons[index];
    lesson.model->train(problem, std::move(parts[index]), effort, lesson.seed, progress);
  });
}

// Fits the forecasters, and describes cells by the forecasts that left their run out.
std::vector<std::vector<Examples>> GrowthModel::sample(const Problem& problem,
                                                       std::span<const Lesson> lessons,
                                                       const GrowthEffort& effort,
                                                       const Progress& progress) {
  std::vector<std::vector<Forecaster::Numbers>> forecasts(lessons.size());
  std::vector<std::vector<Examples>> parts(lessons.size());
  parallel_for(lessons.size(), [&](std::size_t lesson) {
    progress.throw_if_cancelled();
    forecasts[lesson] = lessons[lesson].model->forecaster_.fit(problem, lessons[lesson].runs);
    parts[lesson].resize(forecasts[lesson].size());
  });

  const Grid& grid = problem.domain.grid;
  const std::vector<SharedRun> shared = shared_runs(lessons);
  parallel_for(shared.size(), [&](std::size_t each) {
    const Run& run = *shared[each].run;
    const FrontView view(problem, run);
    const Cells distinct = distinct_cells(grid, run.traits.symmetry);
    for (const auto& [lesson, index] : shared[each].places) {
      progress.throw_if_cancelled();
      const auto& [model, runs, seed] = lessons[lesson];
      const Forecaster::Numbers& forecast = forecasts[lesson][index];
      const FrontFeatures features(view, model->forecaster_.expand(forecast, grid));
      const std::size_t count =
          cells_to_sample(effort, grid, runs.size(), solid_share(forecast[kSize], run.traits));
      const Cells cells =
          features.sample(distinct, count, Random(seed, "front cells", index).uniform());
      parts[lesson][index] = examples_of(features.rows(cells), problem.truth(run), cells);
    }
  });
  return parts;
}

void GrowthModel::train(const Problem& problem, std::vector<Examples> parts,
                        const GrowthEffort& effort, std::uint64_t seed, const Progress& progress) {
  const std::size_t runs = parts.size();
  Examples examples = join(std::exchange(parts, {}));
  scaling_ = Scaling(examples.inputs);
  examples.inputs = tamed(scaling_.apply(std::move(examples.inputs)));

  const int steps =
      std::max<int>(kLeastSteps, effort.passes * examples.targets.size() / Network::kBatch);
  // Without snapshots much of each run is unexplained, and few runs would be learnt by heart.
  const float decay = problem.snapshots.empty() ? std::clamp(42.0 / runs, 0.3, 2.4) : 0.25;
  networks_.resize(effort.networks);
  parallel_for(networks_.size(), [&](std::size_t index) {
    Random random(seed, "front network", index);
    networks_[index] = Network(scaling_.columns(), kWidth, random);
    networks_[index].train(examples, steps, decay, random, progress);
  });
}

Prediction GrowthModel::predict(const Problem& problem, const Run& run) const {
  const Grid& grid = problem.domain.grid;
  const FrontFeatures features({problem, run},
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
