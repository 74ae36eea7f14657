#include <ATen/ops/conv2d.h>
#include <ATen/ops/pixel_shuffle.h>
#include <ATen/ops/silu.h>
#include <ATen/ops/upsample_bilinear2d.h>

#include "dendrix/surrogate/neural/optimizer.internal.h"
#include "dendrix/surrogate/neural/unet_model.internal.h"

namespace dendrix::neural {
namespace {

constexpr int kLevels = 3;
constexpr int kEmbedding = 64;  // numbers that stand for the conditions
constexpr int kSubpixels = 4;   // each input pixel gives 2×2 outputs

std::string hidden(std::string_view role, int level) {
  return std::string(kHiddenLayer).append(role) + std::to_string(level);
}

// Filters are stored [output, y, x, input], which is LibTorch's channels-last order.
void add_convolution(Weights& weights, const std::string& name, int inputs, int outputs, int side,
                     Random& random, double gain = 1) {
  add_layer(weights, name, {{outputs, side, side, inputs}, {outputs}}, random, gain);
}

void add_block(Weights& weights, const std::string& name, int channels, Random& random) {
  add_convolution(weights, name + "_spread", channels, channels, 3, random);
  add_dense(weights, name + "_steer", kEmbedding, 2 * channels, random);
  add_convolution(weights, name + "_mix", channels, channels, 1, random, 0.3);
}

class Layers {
 public:
  Layers(const Weights& weights, const Tensor& conditions)
      : weights_(weights), embedding_(at::silu(dense(weights, "embed", conditions))) {
    for (int layer = 0; layer < 2; ++layer) {
      embedding_ = at::silu(dense(weights, hidden("embed", layer), embedding_));
    }
  }

  // Filters of an odd side keep the resolution; those of 2×2 halve it.
  Tensor convolve(const std::string& name, const Tensor& features) const {
    const Tensor filters = weights_.at(name + ".weight").permute({0, 3, 1, 2});
    const std::int64_t side = filters.size(2);
    return at::conv2d(features, filters, weights_.at(name + ".bias"), side == 2 ? 2 : 1,
                      (side - 1) / 2);
  }

  // The conditions scale and shift each channel (FiLM, Perez et al., 2018) before it is activated.
  Tensor steer(const std::string& name, const Tensor& features) const {
    const auto change = dense(weights_, name, embedding_).unsqueeze(2).unsqueeze(3).chunk(2, 1);
    return at::silu(features.mul(change[0].add(1)).add_(change[1]));
  }

  Tensor block(const std::string& name, const Tensor& features) const {
    const Tensor steered = steer(name + "_steer", convolve(name + "_spread", features));
    return features.add(convolve(name + "_mix", steered));
  }

  // This level and all below it.
  Tensor level(int index, Tensor features) const {
    if (index > 0) features = block(hidden("encode", index), features);
    if (index + 1 < kLevels) {
      const Tensor coarse = level(index + 1, convolve(hidden("down", index), features));
      features = features.add(at::upsample_bilinear2d(convolve(hidden("up", index), coarse),
                                                      features.sizes().slice(2), false));
    }
    return block(hidden("decode", index), features);
  }

  // Two images at twice the resolution.
  std::vector<Tensor> read_out(const std::string& name, const Tensor& features) const {
    return at::pixel_shuffle(convolve(name, features).contiguous(), 2).unbind(1);
  }

 private:
  const Weights& weights_;
  Tensor embedding_;
};

// Falls from 1 to 0 across the interface, over a width of its own choice.
Tensor profile(const Tensor& distance, const Tensor& log_steepness) {
  // The limits keep gradients from overflowing, and from sinking to slow subnormal numbers.
  return distance.mul(log_steepness.clamp(-8, 8).div(2).exp()).neg().clamp(-20, 20).sigmoid();
}

}  // namespace

Weights unet_weights(int channels, int conditions, int width, Random& random) {
  const double keep_variance = std::sqrt(6.0);  // He et al., 2015
  Weights weights;
  add_dense(weights, "embed", conditions, kEmbedding, random, keep_variance);
  for (int layer = 0; layer < 2; ++layer) {
    add_dense(weights, hidden("embed", layer), kEmbedding, kEmbedding, random, keep_variance);
  }
  add_convolution(weights, "stem", channels, width, 1, random);
  add_dense(weights, hidden("stem_steer", 0), kEmbedding, 2 * width, random);
  for (int level = 0; level < kLevels; ++level) {
    const int here = width << level;
    if (level > 0) add_block(weights, hidden("encode", level), here, random);
    if (level + 1 < kLevels) {
      add_convolution(weights, hidden("down", level), here, 2 * here, 2, random);
      add_convolution(weights, hidden("up", level), 2 * here, here, 1, random);
    }
    add_block(weights, hidden("decode", level), here, random);
  }
  add_convolution(weights, "front", width, 2 * kSubpixels, 1, random);
  add_convolution(weights, "error", width, 2 * kSubpixels, 1, random, 0);
  return weights;
}

UnetOutput unet_forward(const Weights& weights, const Tensor& channels, const Tensor& conditions) {
  const Layers layers(weights, conditions);
  const Tensor stem = layers.convolve("stem", channels.contiguous(at::MemoryFormat::ChannelsLast));
  const Tensor features = layers.level(0, layers.steer(hidden("stem_steer", 0), stem));

  constexpr double kCellsPerUnit = 4;
  const auto front = layers.read_out("front", features);
  const Tensor distance = front[0].mul(kCellsPerUnit);

  // Errors come from a misplaced front, so their variance is a ridge along it, of learnt width and
  // height. It is at most ¼, as for anything in [0, 1].
  const auto error = layers.read_out("error", features.detach());
  const Tensor side = profile(distance.detach(), error[0]);
  const Tensor ridge = side.sub(side.square());
  return {distance, profile(distance, front[1]), ridge.mul(error[1].sigmoid())};
}

}  // namespace dendrix::neural
