#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "dendrix/solver/cuda/launch.internal.h"

namespace dendrix::cuda {

// All that the stepper asks of a card. Calls take effect in order. Each throws Error if it fails,
// or if a kernel before it has.
class Gpu {
 public:
  virtual ~Gpu() = default;

  virtual std::string name() const = 0;
  virtual std::size_t free_bytes() const = 0;
  virtual std::size_t shared_bytes() const = 0;  // the most that a block may have

  virtual std::shared_ptr<void> allocate_zeroed(std::size_t bytes) const = 0;
  // The host's memory may be reused at once.
  virtual void upload(void* to, const void* from, std::size_t bytes) const = 0;
  // Waits for the kernels before it.
  virtual void download(void* to, const void* from, std::size_t bytes) const = 0;

  virtual void launch(Kernel, Family, const Shape&, const Launch<float>&) const = 0;
  virtual void launch(Kernel, Family, const Shape&, const Launch<double>&) const = 0;
};

// The calling thread's current CUDA device. Throws InputError with the cause if it cannot be used.
const Gpu& card();

// Of its memory, in bytes a second.
double card_bandwidth();

}  // namespace dendrix::cuda
