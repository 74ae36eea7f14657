// The weights are, for each unit, those of its inputs, its bias and its share of the output; then
// the output's bias.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "dendrix/surrogate/circuit/approximator.internal.h"

namespace dendrix {
namespace {

// The activations of one row.
struct Activations {
  std::vector<double> inputs;  // ending in a 1 for the bias
  std::vector<double> hidden;

  Activations(std::size_t features, std::size_t units) : inputs(features + 1, 1), hidden(units) {}

  // Returns the output.
  double update(const WeightVector& weights, std::span<const double> row) {
    std::ranges::transform(row, inputs.begin(), [](double x) { return std::atan(x); });
    double output = weights.back();
    for (std::size_t unit = 0; unit < hidden.size(); ++unit) {
      const double* own = &weights[unit * (inputs.size() + 1)];
      const double sum = std::inner_product(inputs.begin(), inputs.end(), own, 0.0);
      hidden[unit] = 1 - 2 / (1 + std::exp(2 * sum));  // tanh, at a third of its cost
      output += own[inputs.size()] * hidden[unit];
    }
    return output;
  }
};

}  // namespace

NetworkApproximator::NetworkApproximator(std::size_t inputs, std::size_t size)
    : inputs_(inputs), units_(std::max(1L, std::lround((size - 1.0) / (inputs + 2.0)))) {}

WeightVector NetworkApproximator::start(Random& random) const {
  WeightVector weights(size());
  for (std::size_t k = 0; k + 1 < weights.size(); ++k) {
    const bool to_output = k % (inputs_ + 2) == inputs_ + 1;
    weights[k] = random.normal() / std::sqrt(to_output ? units_ : inputs_);
  }
  return weights;
}

std::vector<double> NetworkApproximator::outputs(const WeightVector& weights,
                                                 const SampleTable& rows) const {
  Activations activations(inputs_, units_);
  std::vector<double> values(rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    values[row] = activations.update(weights, rows.row(row));
  }
  return values;
}

WeightVector NetworkApproximator::loss_gradient(const WeightVector& weights,
                                                const SampleTable& rows,
                                                const LossSlope& slope) const {
  Activations activations(inputs_, units_);
  WeightVector result(size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const double by_output = slope(row, activations.update(weights, rows.row(row)));
    for (std::size_t unit = 0; unit < units_; ++unit) {
      const std::size_t first = unit * (inputs_ + 2);
      const std::size_t share = first + inputs_ + 1;
      const double hidden = activations.hidden[unit];
      const double by_sum = by_output * weights[share] * (1 - hidden * hidden);
      for (std::size_t k = 0; k <= inputs_; ++k)
        result[first + k] += by_sum * activations.inputs[k];
      result[share] += by_output * hidden;
    }
    result.back() += by_output;
  }
  return result;
}

}  // namespace dendrix
