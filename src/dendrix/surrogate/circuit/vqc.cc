#include "dendrix/surrogate/circuit/vqc.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "dendrix/core/parallel.h"
#include "dendrix/core/words.h"
#include "dendrix/io/archive.h"
#include "dendrix/surrogate/circuit/feature_choice.h"
#include "dendrix/surrogate/folds.h"
#include "dendrix/surrogate/trees/cell_sampler.h"

namespace dendrix {
namespace {

constexpr std::size_t kDefaultQubits = 8;
constexpr std::size_t kCircuitFolds = 5;
// Folds train for a share of the iterations: the last ones hardly change the size of the errors.
constexpr int kFoldHaste = 3;
constexpr int kLeastFoldIterations = 1000;
// Over all runs.
constexpr std::size_t kCircuitCells = 100'000;
constexpr std::size_t kCellsForChoice = 20'000;

void check_names(const std::vector<std::string>& names, const FeatureCatalogue& catalogue) {
  for (const std::string& name : names) {
    if (std::ranges::count(names, name) > 1) {
      refuse("surrogate.features", Value::list_of(names), "a list that names each feature once");
    }
    if (std::ranges::count(catalogue.front, name) > 0) continue;
    if (std::ranges::count(catalogue.neighbourhood, name) > 0) continue;
    throw InputError(fmt::format(
        "surrogate.features: \"{}\" is not a parameter that varies, a field at a snapshot within "
        "two cells (such as \"phi@1000[+1,-2]\"), or a feature of the front{}",
        name, suggest_known(name, catalogue.front)));
  }
}

std::vector<std::string> joined(std::vector<std::string> names, std::span<const std::string> more) {
  names.insert(names.end(), more.begin(), more.end());
  return names;
}

// Every `stride`th row of some columns.
SampleTable extract(const Matrix& rows, std::span<const std::string> names,
                    std::span<const std::size_t> columns, std::size_t stride = 1) {
  SampleTable table;
  for (const std::size_t column : columns) table.names.push_back(names[column]);
  for (std::size_t row = 0; row < rows.rows(); row += stride) {
    for (const std::size_t column : columns) table.values.push_back(rows(row, column));
  }
  return table;
}

SampleTable named(const Matrix& rows, const std::vector<std::string>& names) {
  return {names, {rows.values().begin(), rows.values().end()}};
}

}  // namespace

Vqc::Vqc(VqcOptions options, Problem problem)
    : options_(std::move(options)),
      problem_(std::move(problem)),
      catalogue_(problem_),
      candidates_(options_.features.empty() ? joined(catalogue_.front, catalogue_.paper)
                                            : options_.features) {
  check_names(options_.features, catalogue_);
  check_sector(options_.sector, problem_.domain);
  if (options_.qubits > std::ssize(candidates_)) {
    refuse("surrogate.qubits", *options_.qubits,
           fmt::format("at most {}, the number of features", candidates_.size()));
  }
  if (!options_.qubits && options_.features.size() > kMaxQubits) {
    throw InputError(fmt::format(
        "surrogate.features has {} names, and each takes a qubit: must have at most {}, unless "
        "surrogate.qubits says how many to choose",
        options_.features.size(), kMaxQubits));
  }
}

Cells Vqc::cells_of(const Run& run) const {
  return cells_in(options_.sector, problem_.domain.grid, run.traits);
}

// Fits the forecaster, and describes cells by the forecasts that left their run out.
Examples Vqc::sample(Runs runs, const Training& training) {
  std::vector<Forecaster::Numbers> forecasts;
  if (catalogue_.needs_forecast(candidates_)) forecasts = forecaster_.fit(problem_, runs);
  const auto front_of = [&](std::size_t index) -> std::unique_ptr<FrontFeatures> {
    if (forecasts.empty()) return nullptr;
    return std::make_unique<FrontFeatures>(
        FrontView(problem_, *runs[index]),
        forecaster_.expand(forecasts[index], problem_.domain.grid));
  };
  // The front has a few of its features only for some kinds of run.
  if (options_.features.empty()) candidates_ = joined(front_of(0)->names(), catalogue_.paper);

  const CellSampler sampler(problem_, options_.sector, runs);
  std::vector<Examples> parts(runs.size());
  parallel_for(runs.size(), [&](std::size_t index) {
    training.progress.throw_if_cancelled();
    const Run& run = *runs[index];
    const CircuitInputs inputs(problem_, run, front_of(index), candidates_);
    parts[index] = sampler.draw(
        run, kCircuitCells, [&](auto cells) { return inputs.rows(cells); },
        Random(training.seed, "circuit cells", index));
  });
  return join(parts);
}

// Features that were named, with no number of qubits, are all used in their order.
std::vector<std::size_t> Vqc::choose(const Examples& examples) const {
  std::vector<std::size_t> all(candidates_.size());
  std::iota(all.begin(), all.end(), 0);
  const std::size_t count = options_.qubits.value_or(
      options_.features.empty() ? kDefaultQubits : options_.features.size());
  if (count == all.size() && !options_.features.empty()) return all;

  const std::size_t stride = 1 + examples.targets.size() / kCellsForChoice;
  std::vector<double> targets;
  for (std::size_t row = 0; row < examples.targets.size(); row += stride) {
    targets.push_back(examples.targets[row]);
  }
  std::vector<std::size_t> chosen =
      choose_features(extract(examples.inputs, candidates_, all, stride), targets, count);
  if (options_.qubits > std::ssize(chosen)) {
    refuse("surrogate.qubits", *options_.qubits,
           fmt::format("at most {}, since the other features are constant", chosen.size()));
  }
  return chosen;
}

void Vqc::fit(Runs runs, const Training& training) {
  const Examples examples = sample(runs, training);
  regressor_ = CircuitRegressor::fit(
      options_.circuit, extract(examples.inputs, candidates_, choose(examples)),
      std::vector<double>(examples.targets.begin(), examples.targets.end()), training.seed,
      training.progress);
}

CircuitInputs Vqc::inputs_of(const Run& run) const {
  std::unique_ptr<FrontFeatures> front;
  if (catalogue_.needs_forecast(regressor().features())) {
    front = std::make_unique<FrontFeatures>(
        FrontView(problem_, run),
        forecaster_.expand(forecaster_.predict(problem_, run), problem_.domain.grid));
  }
  return {problem_, run, std::move(front), regressor().features()};
}

SampleTable Vqc::features_at(const Run& run, const Cells& cells) const {
  return named(inputs_of(run).rows(cells), regressor().features());
}

Prediction Vqc::predict_run(const Run& run) const {
  const CircuitInputs inputs = inputs_of(run);
  const auto by = [&](const RowPredictor& predictor) {
    return predict_sector(
        options_.sector, [&](auto cells) { return inputs.rows(cells); }, problem_.domain.grid,
        run.traits, predictor);
  };
  const CircuitRegressor& model = regressor();
  Prediction prediction =
      by([&](const Matrix& rows, std::span<float> mean, std::span<float> spread) {
        const CircuitRegressor::Estimates estimates = model.predict(named(rows, model.features()));
        std::ranges::copy(estimates.means, mean.begin());
        std::ranges::copy(estimates.spreads, spread.begin());
      });
  prediction.classical =
      by([&](const Matrix& rows, std::span<float> mean, std::span<float>) {
        std::ranges::copy(model.predict_classical(named(rows, model.features())), mean.begin());
      }).mean;
  return prediction;
}

void Vqc::predict(Runs runs, int, const PredictionSink& sink, Progress& progress) const {
  parallel_for(runs.size(), [&](std::size_t index) {
    sink(index, predict_run(*runs[index]));
    progress.tick();
  });
}

void Vqc::predict_held_out(Runs runs, std::span<const int> steps, const Training& training,
                           const StepSink& sink) const {
  VqcOptions hasty = options_;
  int& iterations = hasty.circuit.iterations;
  iterations = std::min(iterations, std::max(kLeastFoldIterations, iterations / kFoldHaste));
  predict_by_parallel_folds(
      [&](Runs some, const Training& own) {
        auto model = std::make_unique<Vqc>(hasty, problem_);
        Unreported unreported(own.progress);
        model->fit(some, {own.seed, unreported, {}});
        return model;
      },
      kCircuitFolds, runs, steps, training, sink);
}

Value Vqc::details() const {
  return Value::Table{{"features", Value::list_of(regressor().features())},
                      {"weights", regressor().trained_weights()},
                      {"weights_classical", regressor().classical_weights()}};
}

void Vqc::save(ArchiveWriter& archive) const {
  archive.write_value("surrogate/regressor", regressor().to_value());
  if (catalogue_.needs_forecast(regressor().features())) {
    forecaster_.save(archive, "surrogate/forecast");
  }
}

void Vqc::load(const ArchiveReader& archive) {
  regressor_ = CircuitRegressor::from_value(archive.read_value("surrogate/regressor"));
  if (catalogue_.needs_forecast(regressor().features())) {
    forecaster_ = Forecaster::load(archive, "surrogate/forecast", problem_.domain.grid);
  }
}

}  // namespace dendrix
