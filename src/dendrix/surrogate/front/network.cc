#include "dendrix/surrogate/front/network.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "dendrix/surrogate/saved.h"

namespace dendrix {
namespace {

constexpr double kPeakRate = 0.01;
constexpr double kWarmUp = 0.1;  // of the steps
constexpr float kMomentum = 0.9F;
constexpr float kMemory = 0.99F;  // of the squared gradient

float logistic(float logit) { return 1 / (1 + std::exp(-std::clamp(logit, -30.0F, 30.0F))); }

// The last layer is as narrow as a product allows. Two of its outputs are used.
Network::Estimate estimate_of(std::span<const float> output) {
  return {logistic(output[0]), logistic(output[1] - 4)};
}

Matrix transposed(const Matrix& matrix) {
  Matrix result(matrix.columns(), matrix.rows());
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    for (std::size_t column = 0; column < matrix.columns(); ++column) {
      result(column, row) = matrix(row, column);
    }
  }
  return result;
}

// The optimiser's state for one array. The warm-up stands in for Adam's correction of its start.
class Adam {
 public:
  void step(Matrix& matrix, const Matrix& gradient, float rate, float decay) {
    const std::span<float> values = matrix.values();
    means_.resize(values.size());
    squares_.resize(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const float slope = gradient.values()[i] + 1e-12F;  // an idle unit's would become denormal
      means_[i] = kMomentum * means_[i] + (1 - kMomentum) * slope;
      squares_[i] = kMemory * squares_[i] + (1 - kMemory) * slope * slope;
      values[i] -= rate * (means_[i] / (std::sqrt(squares_[i]) + 1e-6F) + decay * values[i]);
    }
  }

 private:
  std::vector<float> means_;
  std::vector<float> squares_;
};

}  // namespace

Network::Network(std::size_t inputs, std::size_t width, Random& random) {
  const std::array<std::size_t, kLayers + 1> sizes{inputs, width, width, kColumnBlock};
  for (std::size_t index = 0; index < kLayers; ++index) {
    layers_[index] = {Matrix(sizes[index], sizes[index + 1]), Matrix(1, sizes[index + 1])};
    for (float& weight : layers_[index].weights.values()) {
      weight = (2 * random.uniform() - 1) / std::sqrt(sizes[index]);
    }
  }
}

Network::Activations Network::blank_activations(std::size_t rows) const {
  Activations outputs;
  for (std::size_t index = 0; index < kLayers; ++index) {
    outputs[index] = Matrix(rows, layers_[index].weights.columns());
  }
  return outputs;
}

void Network::forward(const Matrix& inputs, Activations& outputs) const {
  for (std::size_t index = 0; index < kLayers; ++index) {
    multiply(index == 0 ? inputs : outputs[index - 1], layers_[index].weights, outputs[index]);
    const float least = index + 1 < kLayers ? 0 : -INFINITY;
    for (std::size_t cell = 0; cell < inputs.rows(); ++cell) {
      const std::span<float> row = outputs[index].row(cell);
      std::ranges::transform(
          row, layers_[index].biases.values(), row.begin(),
          [least](float sum, float bias) { return std::max(sum + bias, least); });
    }
  }
}

void Network::backward(const Matrix& inputs, const Activations& outputs, Activations& errors,
                       Layers& gradient) const {
  const Matrix ones(1, std::vector<float>(inputs.rows(), 1));
  for (std::size_t index = kLayers; index-- > 0;) {
    const Matrix& below = index == 0 ? inputs : outputs[index - 1];
    multiply_transposed(below, errors[index], gradient[index].weights);
    multiply(ones, errors[index], gradient[index].biases);
    if (index == 0) break;
    multiply(errors[index], transposed(layers_[index].weights), errors[index - 1]);
    const std::span<float> passed = errors[index - 1].values();
    // A mask on the bits, because compilers turn a choice between floats into a branch.
    std::ranges::transform(passed, below.values(), passed.begin(), [](float error, float output) {
      const int mask = std::bit_cast<int>(output) > 0 ? ~0 : 0;
      return std::bit_cast<float>(std::bit_cast<int>(error) & mask);
    });
  }
}

void Network::train(const Examples& examples, int steps, float decay, Random& random,
                    const Progress& progress) {
  Matrix batch(kBatch, examples.inputs.columns());
  std::array<std::size_t, kBatch> picks{};
  Activations outputs = blank_activations(kBatch);
  Activations errors = outputs;
  Layers gradient = layers_;
  std::array<std::array<Adam, 2>, kLayers> optimisers;
  for (int step = 0; step < steps; ++step) {
    progress.throw_if_cancelled();
    for (std::size_t& pick : picks) pick = random.below(examples.targets.size());
    for (std::size_t row = 0; row < kBatch; ++row) {
      std::ranges::copy(examples.inputs.row(picks[row]), batch.row(row).begin());
    }
    forward(batch, outputs);
    for (std::size_t row = 0; row < kBatch; ++row) {
      const Estimate estimate = estimate_of(outputs.back().row(row));
      const float error = estimate.value - examples.targets[picks[row]];
      errors.back()(row, 0) = error;
      errors.back()(row, 1) = estimate.variance - error * error;
    }
    backward(batch, outputs, errors, gradient);

    const double done = (step + 0.5) / steps;
    const float rate = kPeakRate * std::min(done / kWarmUp, (1 - done) / (1 - kWarmUp));
    for (std::size_t index = 0; index < kLayers; ++index) {
      optimisers[index][0].step(layers_[index].weights, gradient[index].weights, rate, decay);
      optimisers[index][1].step(layers_[index].biases, gradient[index].biases, rate, 0);
    }
  }
}

std::vector<Network::Estimate> Network::predict(const Matrix& inputs) const {
  Activations outputs = blank_activations(inputs.rows());
  forward(inputs, outputs);
  std::vector<Estimate> estimates(inputs.rows());
  for (std::size_t row = 0; row < inputs.rows(); ++row) {
    estimates[row] = estimate_of(outputs.back().row(row));
  }
  return estimates;
}

void Network::save(ArchiveWriter& archive, const std::string& name) const {
  for (std::size_t index = 0; index < kLayers; ++index) {
    write_matrix(archive, fmt::format("{}/weights{}", name, index), layers_[index].weights);
    write_matrix(archive, fmt::format("{}/biases{}", name, index), layers_[index].biases);
  }
}

Network Network::load(const ArchiveReader& archive, const std::string& name, std::size_t inputs) {
  Network network;
  for (std::size_t index = 0; index < kLayers; ++index) {
    Layer& layer = network.layers_[index];
    layer = {read_matrix(archive, fmt::format("{}/weights{}", name, index)),
             read_matrix(archive, fmt::format("{}/biases{}", name, index))};
    const std::size_t outputs = layer.weights.columns();
    require_saved(layer.weights.rows() == inputs && layer.biases.values().size() == outputs &&
                      outputs > 0 && outputs % kColumnBlock == 0,
                  name);
    inputs = outputs;
  }
  return network;
}

}  // namespace dendrix
