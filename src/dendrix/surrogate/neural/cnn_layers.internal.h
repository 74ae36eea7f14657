#pragma once

// The layers of the convolutional network, for one example. Features are [y, x, channel], 3×3
// filters have their taps row by row, and beyond an edge is zero. In single precision on a CPU they
// take faster ways than LibTorch's own, to the same result.

#include "dendrix/surrogate/neural/cnn_kernels.internal.h"
#include "dendrix/surrogate/neural/weights.internal.h"

namespace dendrix::neural {

// Convolution, ReLU and 2×2 max-pooling of `images` [image, y, x], whose sides are even, each by
// its own `filters` [image, tap, kBranchChannels] and `bias` [image, kBranchChannels].
Tensor pooled_convolution(const Tensor& images, const Tensor& filters, const Tensor& bias);

// `filters` is [tap, channel, output].
Tensor convolution(const Tensor& features, const Tensor& filters);

// convolution(features · mask, filters), given `whole`, which is convolution(features, filters).
// Dropout takes away few features, so it is cheaper to subtract those than to sum the rest.
// Records no gradient. `filters` has kMergedChannels outputs.
Tensor convolution_after_dropout(const Tensor& features, const Tensor& mask, double rate,
                                 const Tensor& filters, const Tensor& whole);

// The sigmoid of a transposed convolution to one channel, as [y, x]. `filter` is [tap, channel].
Tensor output_image(const Tensor& features, const Tensor& filter, const Tensor& bias);

// Repeats each cell 2×2 times, and multiplies by `mask`, if there is one.
Tensor upsampled(const Tensor& features, const std::optional<Tensor>& mask = {});

// See draw_dropout. It has the device and precision of `like`.
Tensor dropout_mask(at::IntArrayRef shape, double rate, Random& random, const Tensor& like);

}  // namespace dendrix::neural
