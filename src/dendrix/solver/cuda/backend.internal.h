#pragma once

#include "dendrix/solver/cuda/gpu.internal.h"
#include "dendrix/solver/stepper.internal.h"

namespace dendrix::cuda {

// The GPU outlives it.
class GpuBackend final : public Backend {
 public:
  explicit GpuBackend(const Gpu& gpu) : gpu_(gpu) {}

  std::size_t batch_size(const Problem& largest, Precision precision) const override;
  bool prefers_threads_apart(const Problem& /*largest*/, Precision /*precision*/,
                             std::size_t /*runs*/) const override {
    return false;
  }
  double updates_between_checks() const override { return 1e10; }

  std::unique_ptr<Stepper<float>> single_stepper(std::span<const Problem> problems) const override;
  std::unique_ptr<Stepper<double>> double_stepper(std::span<const Problem> problems) const override;

 private:
  const Gpu& gpu_;
};

}  // namespace dendrix::cuda
