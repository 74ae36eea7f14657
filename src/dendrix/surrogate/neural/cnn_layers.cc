#include <ATen/ops/cat.h>
#include <ATen/ops/col2im.h>
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/max_pool2d.h>
#include <torch/csrc/autograd/custom_function.h>

#include "dendrix/surrogate/neural/cnn_layers.internal.h"
#include "dendrix/surrogate/neural/winograd.internal.h"

namespace dendrix::neural {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

bool has_fast_way(const Tensor& tensor) {
  return tensor.is_cpu() && tensor.scalar_type() == at::kFloat;
}

FeatureShape shape_of(const Tensor& features) {
  return {static_cast<int>(features.size(0)), static_cast<int>(features.size(1)),
          static_cast<int>(features.size(2) / kBranchChannels)};
}

const float* values(const Tensor& tensor) { return tensor.const_data_ptr<float>(); }

// Its arguments are contiguous, and as pool_branches takes them. Images get no gradient.
struct PooledBranches : torch::autograd::Function<PooledBranches> {
  static Tensor forward(AutogradContext* context, const Tensor& images, const Tensor& filters) {
    context->save_for_backward({images, filters});
    Tensor features = images.new_empty(
        {images.size(1) / 2 - 1, images.size(2) / 2 - 1, images.size(0) * kBranchChannels});
    pool_branches(shape_of(features), values(images), values(filters), features.data_ptr<float>());
    return features;
  }

  static variable_list backward(AutogradContext* context, const variable_list& gradients) {
    const variable_list saved = context->get_saved_variables();
    const Tensor outer = gradients.front().contiguous();
    const Tensor inner = saved[1].new_zeros(saved[1].sizes());
    add_branch_gradient(shape_of(outer), values(saved[0]), values(saved[1]), values(outer),
                        inner.data_ptr<float>());
    return {Tensor(), inner};
  }
};

Tiling tiling_of(at::IntArrayRef sizes) { return {sizes[0], sizes[1], sizes[2]}; }

struct TransformedTiles : torch::autograd::Function<TransformedTiles> {
  static Tensor forward(AutogradContext* context, const Tensor& features) {
    context->saved_data["sizes"] = features.sizes();
    const Tiling tiling = tiling_of(features.sizes());
    Tensor tiles = features.new_empty({36, tiling.rows() * tiling.columns(), tiling.channels});
    cut_tiles(tiling, values(features.contiguous()), tiles.data_ptr<float>());
    return tiles;
  }

  static variable_list backward(AutogradContext* context, const variable_list& gradients) {
    const Tensor outer = gradients.front().contiguous();
    const Tensor inner = outer.new_zeros(context->saved_data["sizes"].toIntVector());
    add_tile_gradient(tiling_of(inner.sizes()), values(outer), inner.data_ptr<float>());
    return {inner};
  }
};

// Applies a matrix of `columns` along both axes of the tile whose cells are the first axis.
Tensor transform_tiles(std::span<const float> matrix, int columns, const Tensor& tiles) {
  const Tensor one_axis = to_tensor(matrix, {-1, columns});
  return one_axis.kron(one_axis).mm(tiles.flatten(1)).view({-1, tiles.size(1), tiles.size(2)});
}

Tensor winograd_convolution(const Tensor& features, const Tensor& filters) {
  const Tiling tiling = tiling_of(features.sizes());
  const Tensor products = TransformedTiles::apply(features).bmm(
      transform_tiles(kFilterTransform, 3, filters.div(24 * 24)));
  return transform_tiles(kOutputTransform, 6, products)
      .view({4, 4, tiling.rows(), tiling.columns(), -1})
      .permute({2, 0, 3, 1, 4})
      .reshape({4 * tiling.rows(), 4 * tiling.columns(), -1})
      .narrow(0, 0, tiling.height)
      .narrow(1, 0, tiling.width);
}

}  // namespace

Tensor pooled_convolution(const Tensor& images, const Tensor& filters, const Tensor& bias) {
  if (has_fast_way(images)) {
    return PooledBranches::apply(at::constant_pad_nd(images, {1, 1, 1, 1}).contiguous(),
                                 at::cat({filters, bias.unsqueeze(1)}, 1));
  }
  const Tensor responses = at::conv2d(images, filters.transpose(1, 2).reshape({-1, 1, 3, 3}),
                                      bias.flatten(), 1, 1, 1, images.size(0));
  return at::max_pool2d(responses, 2).relu().permute({1, 2, 0});
}

Tensor convolution(const Tensor& features, const Tensor& filters) {
  if (has_fast_way(features)) return winograd_convolution(features, filters);
  const Tensor kernel = filters.permute({2, 1, 0}).unflatten(2, {3, 3});
  return at::conv2d(features.permute({2, 0, 1}), kernel, {}, 1, 1).permute({1, 2, 0});
}

Tensor convolution_after_dropout(const Tensor& features, const Tensor& mask, double rate,
                                 const Tensor& filters, const Tensor& whole) {
  if (!has_fast_way(features)) return convolution(features.mul(mask), filters);
  const Tensor merged = at::constant_pad_nd(whole, {0, 0, 1, 1, 1, 1}).contiguous();
  subtract_dropped(shape_of(features), values(features.contiguous()), values(mask.contiguous()),
                   values(filters.contiguous()), merged.data_ptr<float>());
  return merged.narrow(0, 1, whole.size(0)).narrow(1, 1, whole.size(1)).div(1 - rate);
}

Tensor output_image(const Tensor& features, const Tensor& filter, const Tensor& bias) {
  // Past this the sigmoid is flat to 1e-13, and its gradient would sink to slow subnormal numbers.
  constexpr double kLargestLogit = 30;
  const Tensor by_tap = filter.mm(features.flatten(0, 1).t());
  const Tensor logits =
      at::col2im(by_tap, features.sizes().slice(0, 2), {3, 3}, {1, 1}, {1, 1}, {1, 1});
  return logits.squeeze(0).add(bias).clamp(-kLargestLogit, kLargestLogit).sigmoid();
}

Tensor upsampled(const Tensor& features, const std::optional<Tensor>& mask) {
  Tensor repeated = features.unsqueeze(1).unsqueeze(3).expand({-1, 2, -1, 2, -1});
  if (mask) repeated = repeated.mul(mask->view(repeated.sizes()));
  return repeated.reshape({2 * features.size(0), 2 * features.size(1), -1});
}

Tensor dropout_mask(at::IntArrayRef shape, double rate, Random& random, const Tensor& like) {
  const Tensor mask = at::empty(shape, at::kFloat);
  draw_dropout(rate, random, {mask.data_ptr<float>(), static_cast<std::size_t>(mask.numel())});
  return mask.to(like.device(), like.scalar_type());
}

}  // namespace dendrix::neural
