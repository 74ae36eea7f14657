#include <algorithm>
#include <numeric>

#include "dendrix/surrogate/circuit/learner.internal.h"

namespace dendrix {

CircuitLearner::CircuitLearner(int qubits, const CircuitOptions& options)
    : blank_(qubits, options.layers, options.observable),
      start_(options.start),
      input_scales_(options.input_scales) {}

Circuit CircuitLearner::circuit(const Weights& weights) const {
  Circuit result = blank_;
  std::copy_n(weights.begin(), result.weights().size(), result.weights().begin());
  return result;
}

std::size_t CircuitLearner::trained_weights() const {
  return input_scales_ ? size() : size() - 2 * blank_.qubits() * blank_.layers();
}

Weights CircuitLearner::start(Random& random) const {
  Circuit drawn = blank_;
  drawn.randomize(start_, random);
  Weights weights(drawn.weights().begin(), drawn.weights().end());
  for (std::size_t k = kInputScale; k < weights.size() && !input_scales_; k += kWeightsPerGate) {
    weights[k] = 1;
  }
  weights.insert(weights.end(), {1, 0});
  return weights;
}

std::vector<double> CircuitLearner::outputs(const Weights& weights, const SampleTable& rows) const {
  std::vector<double> values = expectations(circuit(weights), rows.values, kLearnerPrecision);
  for (double& value : values) value = gain(weights) * value + offset(weights);
  return values;
}

Weights CircuitLearner::loss_gradient(const Weights& weights, const SampleTable& rows,
                                      const LossSlope& slope) const {
  std::vector<double> slopes(rows.size());
  const auto by_expectation = [&](std::size_t row, double expectation) {
    slopes[row] = slope(row, gain(weights) * expectation + offset(weights));
    return gain(weights) * slopes[row];
  };
  auto [values, result] =
      gradient(circuit(weights), rows.values, by_expectation, kLearnerPrecision);
  for (std::size_t gate = 0; gate < result.size() && !input_scales_; gate += kWeightsPerGate) {
    result[gate + kInputScale] = result[gate + kInputShift] = 0;
  }
  result.push_back(std::inner_product(slopes.begin(), slopes.end(), values.begin(), 0.0));
  result.push_back(std::accumulate(slopes.begin(), slopes.end(), 0.0));
  return result;
}

}  // namespace dendrix
