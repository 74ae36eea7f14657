#pragma once

#include <string_view>

#include "dendrix/surrogate/neural/weights.internal.h"

namespace dendrix::neural {

// The weight of a layer whose name starts with this is trained by Muon (Jordan et al., 2024), whose
// steps are orthogonal matrices. All else is trained by Adam.
inline constexpr std::string_view kHiddenLayer = "hidden_";

// Running means of one tensor's gradient and of its square.
struct Moments {
  Tensor first;
  Tensor second;
};

// Changes `weight` and `moments` in place. Steps count from 1.
void descend(std::string_view name, const Tensor& weight, const Moments& moments,
             const Tensor& gradient, std::int64_t step, double rate);

// The share of the peak learning rate at one of `steps`: a short rise, a plateau, a long fall.
double rate_share(std::int64_t step, std::int64_t steps);

}  // namespace dendrix::neural
