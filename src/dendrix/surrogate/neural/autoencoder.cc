#include "dendrix/surrogate/neural/autoencoder.internal.h"
#include "dendrix/surrogate/neural/cnn.internal.h"
#include "dendrix/surrogate/neural/cnn_layers.internal.h"

namespace dendrix::neural {
namespace {

// The paper gives none of these.
constexpr int kLatentChannels = 2;  // at each pooled cell: half as many numbers as the image has
constexpr double kNoise = 0.3;      // in standard deviations of the field
constexpr double kKlWeight = 1e-3;  // of the mean over latents, beside the mean squared error

std::string layer(std::string name, std::size_t field) { return name += std::to_string(field); }

// Of one field, from its pooled `features`. Held-out examples decode the mean of the latents.
Tensor field_loss(const Weights& weights, std::size_t field, const Tensor& features,
                  const Tensor& clean, Random* noise) {
  const auto moments = dense(weights, layer("encode", field), features).chunk(2, -1);
  const Tensor& mean = moments[0];
  const Tensor& log_variance = moments[1];
  const Tensor variance = log_variance.exp();
  Tensor latent = mean;
  if (noise != nullptr) {
    latent = mean.addcmul(log_variance.div(2).exp(),
                          normal_tensor(mean.sizes(), *noise).to(mean.device()));
  }
  const Tensor decoded = dense(weights, layer("decode", field), latent).relu();
  const Tensor image =
      output_image(upsampled(decoded), weights.at(layer("output", field) + ".weight"),
                   weights.at(layer("output", field) + ".bias"));
  // The output is a sigmoid, so the scaled field is brought into its range in the same way.
  const Tensor error = image.sub(clean.sigmoid()).square().mean();
  const Tensor divergence = mean.square().add(variance).sub(log_variance).sub(1).mean().div(2);
  return error.add(divergence, kKlWeight);
}

}  // namespace

Weights autoencoder_weights(const Problem& problem, Random& random) {
  const int fields = problem.fields.size();
  Weights weights;
  add_layer(weights, "branches", {{fields, kTaps, kBranchChannels}, {fields, kBranchChannels}},
            random);
  for (int field = 0; field < fields; ++field) {
    add_dense(weights, layer("encode", field), kBranchChannels, 2 * kLatentChannels, random);
    add_dense(weights, layer("decode", field), kLatentChannels, kBranchChannels, random);
    add_layer(weights, layer("output", field), {{kTaps, kBranchChannels}, {1}}, random);
  }
  return weights;
}

Objective autoencoder_objective(const Problem& problem, const Survey& survey, Runs runs) {
  const auto loss = [&problem, &survey, runs](const Weights& weights, Examples one, Random* noise) {
    Random held_out(0, "autoencoder", one.front());
    Random& random = noise != nullptr ? *noise : held_out;
    const int step = problem.snapshots[random.below(problem.snapshots.size())];
    const Tensor& filters = weights.at("branches.weight");
    const Tensor clean =
        cnn_images(problem, survey, *runs[one.front()], {&step, 1}).to(filters.device());
    const Tensor noisy = clean.add(normal_tensor(clean.sizes(), random).to(clean.device()), kNoise);
    const auto features =
        pooled_convolution(noisy, filters, weights.at("branches.bias")).split(kBranchChannels, -1);
    Tensor sum = clean.new_zeros({});
    for (std::size_t field = 0; field < features.size(); ++field) {
      sum = sum.add(field_loss(weights, field, features[field], clean[field], noise));
    }
    return sum;
  };
  return {.name = "autoencoder", .examples = runs.size(), .shard = 1, .effort = 125, .loss = loss};
}

void adopt_encoder(const Problem& problem, const Weights& autoencoder, Weights& cnn) {
  const std::int64_t snapshots = std::ssize(problem.snapshots);
  cnn["branches.weight"] = autoencoder.at("branches.weight").repeat({snapshots, 1, 1});
  cnn["branches.bias"] = autoencoder.at("branches.bias").repeat({snapshots, 1});
}

}  // namespace dendrix::neural
