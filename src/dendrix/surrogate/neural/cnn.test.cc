#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/conv_transpose2d.h>
#include <ATen/ops/max_pool2d.h>
#include <ATen/ops/upsample_nearest2d.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <torch/csrc/autograd/autograd.h>

#include "dendrix/surrogate/neural/autoencoder.internal.h"
#include "dendrix/surrogate/neural/cnn.internal.h"
#include "dendrix/surrogate/neural/cnn_layers.internal.h"
#include "dendrix/surrogate/neural/optimizer.internal.h"
#include "dendrix/surrogate/neural/scope.internal.h"

namespace dendrix::neural {
namespace {

constexpr double kDropout = 0.3;

Problem small_problem() {
  return {ParameterSpace({Parameter::range("a", 0, 1), Parameter::range("b", 0, 1)}),
          {{14, 10}},
          {"phi", "temperature"},
          {1, 2},
          3};
}

// The paper's network, layer by layer as it is described, in LibTorch's own layout.
Tensor plain_cnn(const Weights& weights, const Tensor& images, const Tensor& parameters,
                 Random& noise) {
  const auto drop = [&](const Tensor& input) {
    const Tensor mask =
        dropout_mask({input.size(2), input.size(3), input.size(1)}, kDropout, noise, input);
    return input.mul(mask.permute({2, 0, 1}));
  };
  std::vector<Tensor> branches;
  for (int image = 0; image < images.size(0); ++image) {
    const Tensor filters = weights.at("branches.weight")[image].t().reshape({32, 1, 3, 3});
    const Tensor responses = at::conv2d(images[image].unsqueeze(0).unsqueeze(0), filters,
                                        weights.at("branches.bias")[image], 1, 1);
    branches.push_back(at::max_pool2d(responses.relu(), 2));
  }
  const Tensor merge = weights.at("merge.weight").permute({2, 1, 0}).reshape({64, -1, 3, 3});
  const Tensor merged = at::upsample_nearest2d(
      at::conv2d(drop(at::cat(branches, 1)), merge, weights.at("merge.bias"), 1, 1).relu(),
      images.sizes().slice(1));
  const Tensor tiled =
      dense(weights, "parameters2", dense(weights, "parameters1", parameters).relu())
          .relu()
          .view({1, 16, 1, 1})
          .expand({1, 16, images.size(1), images.size(2)});
  const Tensor mixed =
      at::conv2d(at::cat({merged, tiled}, 1), weights.at("mix.weight").view({32, 80, 1, 1}),
                 weights.at("mix.bias"));
  const Tensor output = weights.at("output.weight").t().reshape({32, 1, 3, 3});
  return at::conv_transpose2d(drop(mixed.relu()), output, weights.at("output.bias"), 1, 1)
      .sigmoid()[0][0];
}

double relative_error(const Tensor& actual, const Tensor& expected) {
  return actual.sub(expected).abs().max().div(expected.abs().max()).item<double>();
}

struct Example {
  explicit Example(at::ScalarType type) {
    Random random(1, "example");
    weights = transformed(make_cnn({}, small_problem())->initial_weights(random),
                          [&](const Tensor& tensor) { return tensor.mul(2).to(type); });
    images = normal_tensor({4, 10, 14}, random).to(type);
    images.narrow(1, 0, 5).narrow(2, 0, 6).fill_(0.7);  // where the pooled values tie
    parameters = normal_tensor({2}, random).to(type);
  }

  TorchScope scope;
  Weights weights;
  Tensor images;
  Tensor parameters;
};

// Single precision takes the fast ways, on each instruction set; double takes those of a GPU.
void for_each_way(const std::function<void(at::ScalarType)>& check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check(at::kFloat);
  }
  hwy::SetSupportedTargetsForTest(0);
  check(at::kDouble);
}

TEST(Cnn, HasTheOutputAndGradientsOfThePlainNetwork) {
  for_each_way([](at::ScalarType type) {
    const Example example(type);
    std::vector<Tensor> unknowns;
    for (const auto& [name, weight] : example.weights) unknowns.push_back(weight.requires_grad_());
    Random noise(2, "masks");
    Random same_noise = noise;
    const Tensor fast =
        cnn_forward(example.weights, example.images, example.parameters, kDropout, &noise);
    const Tensor plain = plain_cnn(example.weights, example.images, example.parameters, same_noise);
    EXPECT_GT(plain.std().item<double>(), 0.05);
    EXPECT_LT(relative_error(fast, plain), 1e-4);

    const auto fast_gradients = torch::autograd::grad({fast.square().sum()}, unknowns);
    const auto plain_gradients = torch::autograd::grad({plain.square().sum()}, unknowns);
    for (std::size_t index = 0; index < unknowns.size(); ++index) {
      EXPECT_LT(relative_error(fast_gradients[index], plain_gradients[index]), 1e-4) << index;
    }
  });
}

TEST(Cnn, DropoutPassesAreThoseOfThePlainNetwork) {
  for_each_way([](at::ScalarType type) {
    const Example example(type);
    Random noise(3, "masks");
    Random same_noise = noise;
    std::vector<Tensor> passes;
    cnn_passes(example.weights, example.images, example.parameters, kDropout, noise, 3,
               [&](const Tensor& pass) { passes.push_back(pass); });
    ASSERT_EQ(passes.size(), 3);
    EXPECT_GT(relative_error(passes[0], passes[1]), 0.05);
    for (const Tensor& pass : passes) {
      const Tensor plain =
          plain_cnn(example.weights, example.images, example.parameters, same_noise);
      EXPECT_LT(relative_error(pass, plain), 1e-4);
    }
  });
}

TEST(Cnn, DropoutDropsItsShareAndKeepsTheMean) {
  const Example example(at::kFloat);
  Random noise(4, "masks");
  const Tensor mask = dropout_mask({100'003}, 0.1, noise, example.images);
  EXPECT_NEAR(mask.eq(0).sum().item<double>() / mask.numel(), 0.1, 0.004);
  EXPECT_NEAR(mask.mean().item<double>(), 1, 0.004);
}

TEST(Autoencoder, GivesEachFieldsFiltersToThatFieldAtEverySnapshot) {
  Example example(at::kFloat);
  Random random(5, "autoencoder");
  const Weights autoencoder = autoencoder_weights(small_problem(), random);
  adopt_encoder(small_problem(), autoencoder, example.weights);
  for (const std::string name : {"branches.weight", "branches.bias"}) {
    for (int image = 0; image < 4; ++image) {
      EXPECT_TRUE(example.weights.at(name)[image].equal(autoencoder.at(name)[image % 2]));
    }
  }
}

TEST(Optimizer, AdamsFirstStepIsTheRateAgainstTheGradient) {
  const Tensor gradient = to_tensor(std::vector{3.0F, -0.002F}, {2});
  const Tensor weight = gradient.new_zeros({2});
  descend("layer.bias", weight, {weight.clone(), weight.clone()}, gradient, 1, 0.01);
  EXPECT_LT(relative_error(weight, gradient.sign().mul(-0.01)), 1e-4);
}

TEST(Optimizer, MuonStepsAboutAsFarAlongWeakDirectionsAsAlongStrongOnes) {
  const Tensor gradient = to_tensor(std::vector{50.0F, 0.0F, 0.0F, -1.0F}, {2, 2});
  const Tensor weight = gradient.new_zeros({2, 2});
  descend("hidden_layer.weight", weight, {weight.clone(), weight.clone()}, gradient, 1, 0.01);
  const std::vector<float> step = to_vector(weight);
  EXPECT_LT(step[0], 0);
  EXPECT_NEAR(step[3] / step[0], -1, 0.5);
}

}  // namespace
}  // namespace dendrix::neural
