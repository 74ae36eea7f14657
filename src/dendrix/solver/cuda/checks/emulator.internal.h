#pragma once

#include "dendrix/solver/cuda/gpu.internal.h"

namespace dendrix::cuda {

// Runs the kernels' own bodies on the host: block after block, and thread after thread from one
// barrier to the next. Throws Error for a launch or an allocation that a card would refuse.
class Emulator final : public Gpu {
 public:
  // The defaults are an H100's.
  struct Traits {
    std::size_t memory = 80'000'000'000;
    std::size_t shared_bytes = 227 * 1024;
    bool backwards = false;  // the order of blocks and threads, which only a race could show
  };

  explicit Emulator(const Traits& traits) : traits_(traits) {}

  std::string name() const override { return "emulator"; }
  std::size_t free_bytes() const override { return traits_.memory - allocated_; }
  std::size_t shared_bytes() const override { return traits_.shared_bytes; }

  std::shared_ptr<void> allocate_zeroed(std::size_t bytes) const override;
  void upload(void* to, const void* from, std::size_t bytes) const override;
  void download(void* to, const void* from, std::size_t bytes) const override;

  void launch(Kernel, Family, const Shape&, const Launch<float>&) const override;
  void launch(Kernel, Family, const Shape&, const Launch<double>&) const override;

 private:
  Traits traits_;
  mutable std::size_t allocated_ = 0;
};

}  // namespace dendrix::cuda
