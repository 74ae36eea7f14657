#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/col2im.h>
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/max_pool2d.h>
#include <torch/csrc/autograd/custom_function.h>

#include "dendrix/surrogate/neural/cnn_layers.internal.h"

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

// Winograd's F(4×4, 3×3), from Lavin and Gray (2016): each 6×6 tile gives 4×4 outputs for 36
// products, where the direct sum takes 144. The matrices are their Bᵀ, 24 G and Aᵀ.
// clang-format off
constexpr std::array<float, 36> kTileTransform{
    4,  0, -5,  0, 1, 0,
    0, -4, -4,  1, 1, 0,
    0,  4, -4, -1, 1, 0,
    0, -2, -1,  2, 1, 0,
    0,  2, -1, -2, 1, 0,
    0,  4,  0, -5, 0, 1};
constexpr std::array<float, 18> kFilterTransform{
     6,  0,  0,
    -4, -4, -4,
    -4,  4, -4,
     1,  2,  4,
     1, -2,  4,
     0,  0, 24};
constexpr std::array<float, 24> kOutputTransform{
    1, 1,  1, 1,  1, 0,
    0, 1, -1, 2, -2, 0,
    0, 1,  1, 4,  4, 0,
    0, 1, -1, 8, -8, 1};
// clang-format on

// Applies a matrix of `columns` along both axes of the tile whose cells are the first axis.
Tensor transform_tiles(std::span<const float> matrix, int columns, const Tensor& tiles) {
  const Tensor one_axis = to_tensor(matrix, {-1, columns});
  return one_axis.kron(one_axis).mm(tiles.flatten(1)).view({-1, tiles.size(1), tiles.size(2)});
}

Tensor winograd_convolution(const Tensor& features, const Tensor& filters) {
  const std::int64_t height = features.size(0);
  const std::int64_t width = features.size(1);
  const std::int64_t rows = (height + 3) / 4;
  const std::int64_t columns = (width + 3) / 4;
  const std::int64_t stride = 4 * columns + 2;
  const Tensor padded =
      at::constant_pad_nd(features, {0, 0, 1, stride - 1 - width, 1, 4 * rows + 1 - height});
  const Tensor cells = at::arange(padded.size(0) * stride, at::kLong)
                           .as_strided({6, 6, rows, columns}, {stride, 1, 4 * stride, 4});
  const Tensor tiles =
      padded.flatten(0, 1).index_select(0, cells.flatten()).view({36, rows * columns, -1});

  const Tensor products = transform_tiles(kTileTransform, 6, tiles)
                              .bmm(transform_tiles(kFilterTransform, 3, filters.div(24 * 24)));
  return transform_tiles(kOutputTransform, 6, products)
      .view({4, 4, rows, columns, -1})
      .permute({2, 0, 3, 1, 4})
      .reshape({4 * rows, 4 * columns, -1})
      .narrow(0, 0, height)
      .narrow(1, 0, width);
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
