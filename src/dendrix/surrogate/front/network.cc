#include "dendrix/surrogate/front/network.h"

#include <fmt/format.h>

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "dendrix/surrogate/adam.h"
#include "dendrix/surrogate/saved.h"

namespace dendrix {
namespace {

constexpr double kPeakRate = 0.01;
constexpr double kWarmUp = 0.1;  // of the steps

float logistic(float logit) { return 1 / (1 + std::exp(-std::clamp(logit, -30.0F, 30.0F))); }

// The last layer is as narrow as a product allows. Two of its outputs are used.
Network::Estimate estimate_of(std::span<const float> output) {
  return {logistic(output[0]), logistic(output[1] - 4)};
}

Matrix transposed(const Matrix& matrix) {
  Matrix result(matrix.columns(), matrix.rows());
  Eigen::MatrixXf::Map(result.values().data(), matrix.rows(), matrix.columns()) =
      Eigen::MatrixXf::Map(matrix.values().data(), matrix.columns(), matrix.rows()).transpose();
  return result;
}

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
    multiply_and_rectify(index == 0 ? inputs : outputs[index - 1], layers_[index].weights,
                         layers_[index].biases, index + 1 < kLayers ? 0 : -INFINITY,
                         outputs[index]);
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
    multiply_gated(errors[index], transposed(layers_[index].weights), below, errors[index - 1]);
  }
}

void Network::train(const Examples& examples, int steps, float decay, Random& random,
                    const Progress& progress) {
  Matrix batch(kBatch, examples.inputs.columns());
  std::array<std::size_t, kBatch> picks{};
  Activations outputs = blank_activations(kBatch);
  Activations errors = outputs;
  Layers gradient = layers_;
  std::array<std::array<Adam<float>, 2>, kLayers> optimisers;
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
      optimisers[index][0].step(layers_[index].weights.values(), gradient[index].weights.values(),
                                rate, decay);
      optimisers[index][1].step(layers_[index].biases.values(), gradient[index].biases.values(),
                                rate);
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
