#include <ATen/ops/empty.h>
#include <ATen/ops/linear.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "dendrix/io/archive.h"
#include "dendrix/surrogate/neural/weights.internal.h"

namespace dendrix::neural {
namespace {

template <class Draw>
Tensor generated(at::IntArrayRef shape, Draw draw) {
  Tensor tensor = at::empty(shape, at::kFloat);
  std::generate_n(tensor.data_ptr<float>(), tensor.numel(), draw);
  return tensor;
}

ArrayShape stored_shape(const Tensor& tensor) {
  return {tensor.sizes().begin(), tensor.sizes().end()};
}

}  // namespace

Tensor normal_tensor(at::IntArrayRef shape, Random& random) {
  return generated(shape, [&] { return random.normal(); });
}

Tensor to_tensor(std::span<const float> values, at::IntArrayRef shape) {
  Tensor tensor = at::empty({std::ssize(values)}, at::kFloat);
  std::ranges::copy(values, tensor.data_ptr<float>());
  return tensor.view(shape);
}

std::vector<float> to_vector(const Tensor& tensor) {
  const Tensor host = tensor.cpu().contiguous();
  const auto* values = host.const_data_ptr<float>();
  return {values, values + host.numel()};
}

void add_layer(Weights& weights, const std::string& name, const LayerShape& shape, Random& random,
               double gain) {
  const std::int64_t inputs =
      c10::multiply_integers(shape.weight) / c10::multiply_integers(shape.bias);
  const double bound = 1 / std::sqrt(std::max<std::int64_t>(inputs, 1));
  const auto draw = [&] { return bound * (2 * random.uniform() - 1); };
  weights[name + ".weight"] = generated(shape.weight, draw).mul_(gain);
  weights[name + ".bias"] = generated(shape.bias, draw);
}

void add_dense(Weights& weights, const std::string& name, int inputs, int outputs, Random& random,
               double gain) {
  add_layer(weights, name, {{outputs, inputs}, {outputs}}, random, gain);
}

Tensor dense(const Weights& weights, const std::string& name, const Tensor& input) {
  return at::linear(input, weights.at(name + ".weight"), weights.at(name + ".bias"));
}

Weights transformed(const Weights& weights, const std::function<Tensor(const Tensor&)>& change) {
  Weights result;
  for (const auto& [name, tensor] : weights) result[name] = change(tensor);
  return result;
}

Weights clone(const Weights& weights) {
  return transformed(weights, [](const Tensor& tensor) { return tensor.clone(); });
}

bool all_finite(const Tensor& tensor) { return tensor.isfinite().all().item<bool>(); }

void save_weights(const Weights& weights, const std::string& folder, ArchiveWriter& archive) {
  for (const auto& [name, tensor] : weights) {
    archive.write(folder + name, to_vector(tensor).data(), stored_shape(tensor));
  }
}

Weights load_weights(const Weights& like, const std::string& folder, const ArchiveReader& archive) {
  Weights weights;
  for (const auto& [name, model] : like) {
    const std::string path = folder + name;
    if (const ArrayShape shape = archive.shape(path); shape != stored_shape(model)) {
      throw Error(
          fmt::format("the stored network does not fit its settings: {} has shape {}, not {}", path,
                      shape, stored_shape(model)));
    }
    const Tensor tensor = to_tensor(archive.read<float>(path), model.sizes());
    if (!all_finite(tensor)) {
      throw Error(fmt::format("the stored network is damaged: {} holds NaN or infinity", path));
    }
    weights[name] = tensor.to(model.device());
  }
  return weights;
}

}  // namespace dendrix::neural
