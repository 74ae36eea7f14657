#pragma once

// The parts of the convolutional network that LibTorch runs slowly on a CPU, because it would write
// out large arrays that need not exist. Features are [y, x, channel].

#include <span>

#include "dendrix/core/random.h"

namespace dendrix::neural {

inline constexpr int kBranchChannels = 32;
inline constexpr int kMergedChannels = 64;
inline constexpr int kTaps = 9;  // of a 3×3 filter, row by row

// Of features, which have half the resolution of the images.
struct FeatureShape {
  int height;
  int width;
  int images;

  int channels() const { return images * kBranchChannels; }
};

// Convolution, 2×2 max-pooling and ReLU of each image by its own filters. `images` is [image, y, x]
// with a border of one cell. `filters` is [image, tap, channel], with the bias as a tenth tap.
void pool_branches(FeatureShape shape, const float* images, const float* filters, float* features);

// Adds the gradient with respect to `filters`, given that with respect to the features.
void add_branch_gradient(FeatureShape shape, const float* images, const float* filters,
                         const float* feature_gradient, float* filter_gradient);

// Subtracts from `merged`, which has a border of one cell, the convolution of the features at which
// `mask` is 0. `filters` is [tap, channel, kMergedChannels].
void subtract_dropped(FeatureShape shape, const float* features, const float* mask,
                      const float* filters, float* merged);

// Each value is 0 with probability `rate`, else 1 / (1 − rate).
void draw_dropout(double rate, Random& random, std::span<float> mask);

}  // namespace dendrix::neural
