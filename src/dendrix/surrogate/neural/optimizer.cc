#include <algorithm>

#include "dendrix/surrogate/neural/optimizer.internal.h"

namespace dendrix::neural {
namespace {

constexpr double kMomentum = 0.9;

void adam(const Tensor& weight, const Moments& moments, const Tensor& gradient, std::int64_t step,
          double rate) {
  constexpr double kSquareMomentum = 0.99;
  moments.second.lerp_(gradient.square(), 1 - kSquareMomentum);
  const Tensor size = moments.second.div(1 - std::pow(kSquareMomentum, step)).sqrt_().add_(1e-8);
  weight.addcdiv_(moments.first, size, -rate / (1 - std::pow(kMomentum, step)));
}

// Brings every singular value near 1, by Newton–Schulz steps with Muon's coefficients.
Tensor orthogonalised(const Tensor& matrix) {
  if (matrix.size(0) > matrix.size(1)) return orthogonalised(matrix.t()).t();
  Tensor result = matrix.div(matrix.norm().add_(1e-12));
  for (int round = 0; round < 4; ++round) {
    const Tensor gram = result.mm(result.t());
    result = result.addmm(gram.addmm(gram, gram, -4.775, 2.0315), result, 3.4445);
  }
  return result;
}

void muon(const Tensor& weight, const Moments& moments, const Tensor& gradient, double adam_rate) {
  constexpr double kRateOverAdam = 6;
  constexpr double kWeightDecay = 0.05;
  const double rate = kRateOverAdam * adam_rate;
  const Tensor ahead = gradient.lerp(moments.first, kMomentum).flatten(1);
  const double tallness = std::max(1.0, static_cast<double>(ahead.size(0)) / ahead.size(1));
  weight.mul_(1 - rate * kWeightDecay)
      .add_(orthogonalised(ahead).reshape_as(weight), -rate * std::sqrt(tallness));
}

}  // namespace

void descend(std::string_view name, const Tensor& weight, const Moments& moments,
             const Tensor& gradient, std::int64_t step, double rate) {
  moments.first.lerp_(gradient, 1 - kMomentum);
  if (name.starts_with(kHiddenLayer) && weight.dim() > 1) {
    muon(weight, moments, gradient, rate);
  } else {
    adam(weight, moments, gradient, step, rate);
  }
}

double rate_share(std::int64_t step, std::int64_t steps) {
  constexpr double kRise = 0.03;
  constexpr double kFall = 0.7;
  return std::min({1.0, step / (kRise * steps), (steps - step + 1) / (kFall * steps)});
}

}  // namespace dendrix::neural
