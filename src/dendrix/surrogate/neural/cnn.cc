#include "dendrix/surrogate/neural/cnn.internal.h"
#include "dendrix/surrogate/neural/cnn_layers.internal.h"

namespace dendrix::neural {
namespace {

constexpr int kParameterHidden = 32;
constexpr int kParameterChannels = 16;

Tensor branches(const Weights& weights, const Tensor& images) {
  return pooled_convolution(images, weights.at("branches.weight"), weights.at("branches.bias"));
}

// All that follows the merging convolution. The paper upsamples, tiles the parameters' channels and
// then mixes by a 1×1 convolution. Mixing first is the same at a quarter of the cost, and the tiled
// channels are then only a bias.
Tensor head(const Weights& weights, const Tensor& merged, const Tensor& parameters, double dropout,
            Random* noise) {
  const Tensor hidden = dense(weights, "parameters1", parameters).relu();
  const Tensor tiled = dense(weights, "parameters2", hidden).relu();
  const auto mix = weights.at("mix.weight").split(kMergedChannels, 1);
  const Tensor bias = weights.at("mix.bias").addmv(mix[1], tiled);
  const Tensor features = merged.add(weights.at("merge.bias")).relu_();
  const Tensor mixed = features.matmul(mix[0].t()).add(bias).relu_();

  std::optional<Tensor> mask;
  if (noise != nullptr) {
    mask = dropout_mask({2 * mixed.size(0), 2 * mixed.size(1), kMixedChannels}, dropout, *noise,
                        mixed);
  }
  return output_image(upsampled(mixed, mask), weights.at("output.weight"),
                      weights.at("output.bias"));
}

class Cnn final : public Network {
 public:
  Cnn(const NetworkOptions& options, Problem problem)
      : options_(options), problem_(std::move(problem)) {}

  Weights initial_weights(Random& random) const override {
    const int images = image_count();
    Weights weights;
    add_layer(weights, "branches", {{images, kTaps, kBranchChannels}, {images, kBranchChannels}},
              random);
    add_layer(weights, "merge",
              {{kTaps, images * kBranchChannels, kMergedChannels}, {kMergedChannels}}, random);
    add_dense(weights, "parameters1", problem_.space.dimensions(), kParameterHidden, random);
    add_dense(weights, "parameters2", kParameterHidden, kParameterChannels, random);
    add_dense(weights, "mix", kMergedChannels + kParameterChannels, kMixedChannels, random);
    add_layer(weights, "output", {{kTaps, kMixedChannels}, {1}}, random);
    return weights;
  }

  Objective objective(const Survey& survey, Runs runs) const override {
    const auto loss = [this, &survey, runs](const Weights& weights, Examples one, Random* noise) {
      const Run& run = *runs[one.front()];
      const auto [images, parameters] = inputs(weights, survey, run);
      const Tensor output =
          cropped(cnn_forward(weights, images, parameters, options_.dropout, noise));
      const Field& truth =
          checked_field(problem_, run, problem_.fields.front(), problem_.target_step);
      return output.sub(to_tensor(truth, output.sizes()).to(output.device())).abs().mean();
    };
    return {.name = "cnn", .examples = runs.size(), .shard = 1, .effort = 250, .loss = loss};
  }

  Prediction predict(const Weights& weights, const Survey& survey, const Run& run,
                     int /*step*/) const override {
    const auto [images, parameters] = inputs(weights, survey, run);
    const Tensor sum = images.new_zeros(images.sizes().slice(1), at::kDouble);
    const Tensor squares = sum.clone();
    Random noise(0, "passes");  // the same masks for every run, so that predictions vary smoothly
    const int count = options_.passes;
    cnn_passes(weights, images, parameters, options_.dropout, noise, count,
               [&](const Tensor& pass) {
                 const Tensor exact = pass.to(at::kDouble);
                 sum.add_(exact);
                 squares.addcmul_(exact, exact);
               });
    const Tensor mean = sum.div(count);
    const Tensor variance = squares.sub(sum.mul(mean)).div(count - 1).clamp_min(0);
    return {to_field(mean), to_field(variance.sqrt())};
  }

  double working_bytes() const override {
    constexpr double kCopies = 12;  // of the features: masks, Winograd tiles and their gradients
    const double channels = image_count() * kBranchChannels + kMergedChannels;
    return kCopies * sizeof(float) * channels * problem_.domain.grid.cells() / 4;
  }

 private:
  int image_count() const { return problem_.snapshots.size() * problem_.fields.size(); }

  std::pair<Tensor, Tensor> inputs(const Weights& weights, const Survey& survey,
                                   const Run& run) const {
    const at::Device device = weights.begin()->second.device();
    const std::vector<float> parameters = scaled_parameters(problem_.space, run.point);
    return {cnn_images(problem_, survey, run, problem_.snapshots).to(device),
            to_tensor(parameters, {std::ssize(parameters)}).to(device)};
  }

  Tensor cropped(const Tensor& image) const {
    return image.narrow(0, 0, problem_.domain.grid.ny).narrow(1, 0, problem_.domain.grid.nx);
  }

  Field to_field(const Tensor& image) const {
    return {problem_.domain.grid, to_vector(cropped(image).to(at::kFloat))};
  }

  NetworkOptions options_;
  Problem problem_;
};

}  // namespace

std::unique_ptr<Network> make_cnn(const NetworkOptions& options, const Problem& problem) {
  return std::make_unique<Cnn>(options, problem);
}

Tensor cnn_images(const Problem& problem, const Survey& survey, const Run& run,
                  std::span<const int> steps) {
  const auto& [grid, boundary, dx] = problem.domain;
  const int height = grid.ny + grid.ny % 2;
  const int width = grid.nx + grid.nx % 2;
  std::vector<float> values;
  values.reserve(steps.size() * problem.fields.size() * height * width);
  for (const int step : steps) {
    for (std::size_t index = 0; index < problem.fields.size(); ++index) {
      const Field& field = checked_field(problem, run, problem.fields[index], step);
      const Survey::Scale scale = survey.scales[index];
      for (int y = 0; y < height; ++y) {
        const int row = fold_index(y, grid.ny, boundary);
        for (int x = 0; x < width; ++x) {
          values.push_back(scale(field(fold_index(x, grid.nx, boundary), row)));
        }
      }
    }
  }
  return to_tensor(values, {-1, height, width});
}

Tensor cnn_forward(const Weights& weights, const Tensor& images, const Tensor& parameters,
                   double dropout, Random* noise) {
  Tensor features = branches(weights, images);
  if (noise != nullptr) {
    features = features.mul(dropout_mask(features.sizes(), dropout, *noise, features));
  }
  return head(weights, convolution(features, weights.at("merge.weight")), parameters, dropout,
              noise);
}

void cnn_passes(const Weights& weights, const Tensor& images, const Tensor& parameters,
                double dropout, Random& noise, int count,
                const std::function<void(const Tensor&)>& take) {
  const Tensor& filters = weights.at("merge.weight");
  const Tensor features = branches(weights, images);
  const Tensor whole = convolution(features, filters);
  for (int pass = 0; pass < count; ++pass) {
    const Tensor mask = dropout_mask(features.sizes(), dropout, noise, features);
    const Tensor merged = convolution_after_dropout(features, mask, dropout, filters, whole);
    take(head(weights, merged, parameters, dropout, &noise));
  }
}

}  // namespace dendrix::neural
