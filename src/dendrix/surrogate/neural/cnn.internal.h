#pragma once

#include <memory>

#include "dendrix/surrogate/neural/network.internal.h"

namespace dendrix::neural {

// The convolutional network of Garate-Perez et al. (arXiv 2603.00093, §2.3.2).
std::unique_ptr<Network> make_cnn(const NetworkOptions& options, const Problem& problem);

// Every field at each of `steps`, scaled, as [step · field, y, x]. An odd side gains one row or
// column, as the boundary continues it.
Tensor cnn_images(const Problem& problem, const Survey& survey, const Run& run,
                  std::span<const int> steps);

inline constexpr int kMixedChannels = 32;

// The network's output [y, x] for one example, with dropout drawn from `noise` unless that is null.
Tensor cnn_forward(const Weights& weights, const Tensor& images, const Tensor& parameters,
                   double dropout, Random* noise);

// Calls `take` with what `count` calls of cnn_forward would give, in far less time.
void cnn_passes(const Weights& weights, const Tensor& images, const Tensor& parameters,
                double dropout, Random& noise, int count,
                const std::function<void(const Tensor&)>& take);

}  // namespace dendrix::neural
