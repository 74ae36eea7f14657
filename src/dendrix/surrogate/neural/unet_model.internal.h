#pragma once

#include "dendrix/surrogate/neural/weights.internal.h"

namespace dendrix::neural {

// `width` is the number of channels at the finest of three levels; each coarser one has twice as
// many.
Weights unet_weights(int channels, int conditions, int width, Random& random);

// Each is [example, y, x], at twice the resolution of the input.
struct UnetOutput {
  Tensor distance;  // to the interface, in cells: negative in the solid
  Tensor phi;
  Tensor variance;  // of the error in φ. Its gradient reaches no weight that φ depends on
};

// `channels` is [example, channel, y, x], with sides that 4 divides; `conditions` is [example, n].
UnetOutput unet_forward(const Weights& weights, const Tensor& channels, const Tensor& conditions);

}  // namespace dendrix::neural
