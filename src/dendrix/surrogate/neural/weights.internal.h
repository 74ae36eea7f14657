#pragma once

#include <ATen/core/Tensor.h>

#include <map>
#include <span>
#include <string>

#include "dendrix/core/random.h"
#include "dendrix/surrogate/surrogate.h"

namespace dendrix::neural {

using at::Tensor;

// All that a network learns. The networks are functions of these, and hold no state themselves.
using Weights = std::map<std::string, Tensor>;

// Random numbers come from our streams, never from LibTorch's generator, which Python callers
// share.
Tensor normal_tensor(at::IntArrayRef shape, Random& random);

Tensor to_tensor(std::span<const float> values, at::IntArrayRef shape);
std::vector<float> to_vector(const Tensor& tensor);

struct LayerShape {
  std::vector<std::int64_t> weight;
  std::vector<std::int64_t> bias;
};

// Adds NAME.weight and NAME.bias, uniform in ±1/√(inputs of one unit); the first is times `gain`.
void add_layer(Weights& weights, const std::string& name, const LayerShape& shape, Random& random,
               double gain = 1);
void add_dense(Weights& weights, const std::string& name, int inputs, int outputs, Random& random,
               double gain = 1);

// Of the last axis of `input`.
Tensor dense(const Weights& weights, const std::string& name, const Tensor& input);

Weights transformed(const Weights& weights, const std::function<Tensor(const Tensor&)>& change);
Weights clone(const Weights& weights);
bool all_finite(const Tensor& tensor);

void save_weights(const Weights& weights, const std::string& folder, ArchiveWriter& archive);
// Weights with the names, shapes and device of `like`. Throws Error if the archive has no such.
Weights load_weights(const Weights& like, const std::string& folder, const ArchiveReader& archive);

}  // namespace dendrix::neural
