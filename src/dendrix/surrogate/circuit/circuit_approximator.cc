#include <algorithm>
#include <numeric>

#include "dendrix/surrogate/circuit/approximator.internal.h"

namespace dendrix {

CircuitApproximator::CircuitApproximator(int qubits, const CircuitOptions& options)
    : blank_(qubits, options.layers, options.observable),
      start_(options.start),
      input_scales_(options.input_scales) {}

Circuit CircuitApproximator::circuit(const WeightVector& weights) const {
  Circuit result = blank_;
  std::copy_n(weights.begin(), result.weights().size(), result.weights().begin());
  return result;
}

std::size_t CircuitApproximator::trained_weights() const {
  return input_scales_ ? size() : size() - 2 * blank_.qubits() * blank_.layers();
}

WeightVector CircuitApproximator::start(Random& random) const {
  Circuit drawn = blank_;
  drawn.randomize(start_, random);
  WeightVector weights(drawn.weights().begin(), drawn.weights().end());
  for (std::size_t k = kInputScale; k < weights.size() && !input_scales_; k += kWeightsPerGate) {
    weights[k] = 1;
  }
  weights.insert(weights.end(), {1, 0});
  return weights;
}

std::vector<double> CircuitApproximator::outputs(const WeightVector& weights,
                                                 const SampleTable& rows) const {
  std::vector<double> values = expectations(circuit(weights), rows.values, kFittingPrecision);
  for (double& value : values) value = gain(weights) * value + offset(weights);
  return values;
}

WeightVector CircuitApproximator::loss_gradient(const WeightVector& weights,
                                                const SampleTable& rows,
                                                const LossSlope& slope) const {
  std::vector<double> slopes(rows.size());
  const auto by_expectation = [&](std::size_t row, double expectation) {
    slopes[row] = slope(row, gain(weights) * expectation + offset(weights));
    return gain(weights) * slopes[row];
  };
  auto [values, result] =
      gradient(circuit(weights), rows.values, by_expectation, kFittingPrecision);
  for (std::size_t gate = 0; gate < result.size() && !input_scales_; gate += kWeightsPerGate) {
    result[gate + kInputScale] = result[gate + kInputShift] = 0;
  }
  result.push_back(std::inner_product(slopes.begin(), slopes.end(), values.begin(), 0.0));
  result.push_back(std::accumulate(slopes.begin(), slopes.end(), 0.0));
  return result;
}

}  // namespace dendrix
