#include "dendrix/surrogate/circuit/regressor.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "dendrix/surrogate/circuit/approximator.internal.h"

namespace dendrix {
namespace {

constexpr std::size_t kErrorKnots = 17;

void check_training(const SampleTable& rows, std::span<const double> targets) {
  if (rows.width() < 1 || rows.width() > kMaxQubits) {
    throw InputError(fmt::format("there are {} features: must be 1 to {}, as each takes a qubit",
                                 rows.width(), kMaxQubits));
  }
  if (rows.size() == 0 || rows.values.size() != targets.size() * rows.width()) {
    throw InputError(fmt::format("there are {} rows and {} targets: must be as many, and not 0",
                                 rows.size(), targets.size()));
  }
  for (std::size_t row = 0; row < targets.size(); ++row) {
    if (std::isfinite(targets[row])) continue;
    throw InputError(fmt::format("the target is {} in row {}: must be finite", targets[row], row));
  }
}

void check_varying(const Standardizer& standardizer, const SampleTable& rows) {
  for (std::size_t k = 0; k < rows.width(); ++k) {
    if (standardizer.deviations[k] > 0) continue;
    throw InputError(
        fmt::format("feature {} is constant ({:g}) in the {} training rows: leave it out",
                    rows.names[k], standardizer.means[k], rows.size()));
  }
}

// The knot below an output, and how far the output is on the way to the next.
std::pair<std::size_t, double> locate(double output) {
  const double position = (std::clamp(output, -1.0, 1.0) + 1) / 2 * (kErrorKnots - 1);
  const std::size_t knot = std::min(static_cast<std::size_t>(position), kErrorKnots - 2);
  return {knot, position - knot};
}

// The mean squared error near each knot. One row's worth of the overall error fills empty knots.
std::vector<double> tabulate_errors(std::span<const double> outputs,
                                    std::span<const double> targets) {
  std::vector<double> sums(kErrorKnots);
  std::vector<double> counts(kErrorKnots, 1);
  double overall = 0;
  for (std::size_t row = 0; row < outputs.size(); ++row) {
    const double square = std::pow(std::clamp(outputs[row], -1.0, 1.0) - targets[row], 2);
    const auto [knot, part] = locate(outputs[row]);
    sums[knot] += (1 - part) * square;
    sums[knot + 1] += part * square;
    counts[knot] += 1 - part;
    counts[knot + 1] += part;
    overall += square / outputs.size();
  }
  for (std::size_t k = 0; k < kErrorKnots; ++k) sums[k] = (sums[k] + overall) / counts[k];
  return sums;
}

Random shots_of(std::uint64_t seed, std::span<const double> row) {
  for (const double value : row)
    seed = Random(seed, "", std::bit_cast<std::uint64_t>(value)).bits();
  return {seed, "shots"};
}

std::vector<double> numbers(const Value& list, std::size_t count) {
  if (list.list().size() != count) throw Error("the saved circuit does not fit its settings");
  std::vector<double> values(count);
  std::ranges::transform(list.list(), values.begin(), &Value::number);
  return values;
}

}  // namespace

CircuitRegressor CircuitRegressor::fit(const CircuitOptions& options, const SampleTable& rows,
                                       std::span<const double> targets, std::uint64_t seed,
                                       Progress& progress) {
  check_training(rows, targets);
  CircuitRegressor model;
  model.options_ = options;
  model.seed_ = seed;
  model.features_ = rows.names;
  model.standardizer_ = Standardizer::fit(rows);
  check_varying(model.standardizer_, rows);
  const SampleTable inputs = model.standardizer_.apply(rows);

  const auto [low, high] = std::ranges::minmax(targets);
  model.target_middle_ = low / 2 + high / 2;
  model.target_radius_ = high / 2 - low / 2;
  std::vector<double> scaled(targets.size());
  for (std::size_t row = 0; row < scaled.size() && model.target_radius_ > 0; ++row) {
    scaled[row] = (targets[row] - model.target_middle_) / model.target_radius_;
  }

  const CircuitApproximator circuit(rows.width(), options);
  const NetworkApproximator network(rows.width(), circuit.trained_weights());
  const std::int64_t batches = std::int64_t{options.iterations} * (options.restarts + 1);
  progress.begin("Training the circuit", batches);
  model.circuit_weights_ = train(circuit, inputs, scaled, options, seed, progress);
  const FitProbe probe(inputs, scaled, options);
  model.squared_errors_ =
      tabulate_errors(circuit.outputs(model.circuit_weights_, probe.rows), probe.targets);
  progress.begin("Training its classical twin", batches);
  model.network_weights_ = train(network, inputs, scaled, options, seed, progress);
  return model;
}

CircuitRegressor::Estimates CircuitRegressor::predict(const SampleTable& rows) const {
  const CircuitApproximator approximator(features_.size(), options_);
  const std::vector<double> exact = expectations(
      approximator.circuit(circuit_weights_), standardizer_.apply(rows).values, kFittingPrecision);
  const double gain = CircuitApproximator::gain(circuit_weights_);
  Estimates result{std::vector<double>(exact.size()), std::vector<double>(exact.size())};
  for (std::size_t row = 0; row < exact.size(); ++row) {
    double measured = exact[row];
    double variance = 0;
    if (options_.shots > 0) {
      Random random = shots_of(seed_, rows.row(row));
      measured = sample_expectation(exact[row], options_.shots, random);
      variance = gain * gain * std::max(0.0, 1 - exact[row] * exact[row]) / options_.shots;
    }
    const double output = gain * measured + CircuitApproximator::offset(circuit_weights_);
    const auto [knot, part] = locate(output);
    variance += std::lerp(squared_errors_[knot], squared_errors_[knot + 1], part);
    result.means[row] = target_middle_ + target_radius_ * output;
    result.spreads[row] = target_radius_ * std::sqrt(variance);
  }
  return result;
}

std::vector<double> CircuitRegressor::predict_classical(const SampleTable& rows) const {
  std::vector<double> values = NetworkApproximator(features_.size(), trained_weights())
                                   .outputs(network_weights_, standardizer_.apply(rows));
  for (double& value : values) value = target_middle_ + target_radius_ * value;
  return values;
}

std::size_t CircuitRegressor::trained_weights() const {
  return CircuitApproximator(features_.size(), options_).trained_weights();
}

std::string CircuitRegressor::to_qasm(QasmInputs inputs) const {
  Circuit circuit = CircuitApproximator(features_.size(), options_).circuit(circuit_weights_);
  std::vector<std::string> notes{
      fmt::format("prediction = {} * mean(1 - 2 * result) + {}",
                  target_radius_ * CircuitApproximator::gain(circuit_weights_),
                  target_middle_ + target_radius_ * CircuitApproximator::offset(circuit_weights_))};
  for (int qubit = 0; qubit < circuit.qubits(); ++qubit) {
    notes.push_back(fmt::format("x{} = {}", qubit, features_[qubit]));
    for (int layer = 0; layer < circuit.layers(); ++layer) {  // fold in the standardiser
      const std::span<double> gate = circuit.gate(layer, qubit);
      gate[kInputScale] /= standardizer_.deviations[qubit];
      gate[kInputShift] -= gate[kInputScale] * standardizer_.means[qubit];
    }
  }
  return dendrix::to_qasm(circuit, inputs, notes);
}

Value CircuitRegressor::to_value() const {
  CircuitOptions options = options_;
  Keys keys;
  options.add_keys(keys);
  return Value::Table{{"options", keys.write()},
                      {"seed", std::bit_cast<std::int64_t>(seed_)},
                      {"features", Value::list_of(features_)},
                      {"means", Value::list_of(standardizer_.means)},
                      {"deviations", Value::list_of(standardizer_.deviations)},
                      {"target_middle", target_middle_},
                      {"target_radius", target_radius_},
                      {"circuit", Value::list_of(circuit_weights_)},
                      {"network", Value::list_of(network_weights_)},
                      {"squared_errors", Value::list_of(squared_errors_)}};
}

CircuitRegressor CircuitRegressor::from_value(const Value& saved) {
  CircuitRegressor model;
  Keys keys;
  model.options_.add_keys(keys);
  keys.read(saved.at("options"), "surrogate");
  model.seed_ = std::bit_cast<std::uint64_t>(saved.at("seed").whole());
  for (const Value& name : saved.at("features").list()) model.features_.push_back(name.text());
  const std::size_t width = model.features_.size();
  model.standardizer_ = {numbers(saved.at("means"), width), numbers(saved.at("deviations"), width)};
  model.target_middle_ = saved.at("target_middle").number();
  model.target_radius_ = saved.at("target_radius").number();
  const CircuitApproximator circuit(width, model.options_);
  model.circuit_weights_ = numbers(saved.at("circuit"), circuit.size());
  model.network_weights_ =
      numbers(saved.at("network"), NetworkApproximator(width, circuit.trained_weights()).size());
  model.squared_errors_ = numbers(saved.at("squared_errors"), kErrorKnots);
  return model;
}

}  // namespace dendrix
