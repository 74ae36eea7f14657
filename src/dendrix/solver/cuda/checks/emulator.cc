#include <cstdlib>
#include <cstring>
#include <limits>
#include <vector>

#include "dendrix/core/error.h"
#include "dendrix/solver/cuda/bodies.internal.h"
#include "dendrix/solver/cuda/checks/emulator.internal.h"

namespace dendrix::cuda {
namespace {

class EmulatedBlock {
 public:
  EmulatedBlock(const Shape& shape, std::size_t number, bool backwards)
      : shape_(shape), number_(number), backwards_(backwards) {}

  unsigned index() const { return number_ % shape_.blocks; }
  unsigned count() const { return shape_.blocks; }
  unsigned run() const { return number_ / shape_.blocks; }
  unsigned threads() const { return shape_.threads; }
  void barrier() const { in_step_ = true; }

  template <class Work>
  void each_thread(const Work& work) const {
    if (!in_step_) throw Error("a barrier is missing: on a card, these threads would not wait");
    for (unsigned i = 0; i < threads(); ++i) work(backwards_ ? threads() - 1 - i : i);
    in_step_ = false;
  }

 private:
  Shape shape_;
  std::size_t number_;
  bool backwards_;
  mutable bool in_step_ = true;
};

template <class Scalar>
void emulate(Kernel kernel, Family family, const Shape& shape, const Launch<Scalar>& launch,
             const Emulator::Traits& traits) {
  constexpr unsigned kMostRowsOfBlocks = 65535;
  if (shape.blocks == 0 || shape.runs == 0 || shape.runs > kMostRowsOfBlocks ||
      shape.threads != (kernel == Kernel::kResident ? kResidentThreads : kTileThreads) ||
      shape.shared_bytes > traits.shared_bytes) {
    throw Error("a card would refuse a launch of this shape");
  }
  const std::size_t blocks = std::size_t{shape.blocks} * shape.runs;
  for (std::size_t i = 0; i < blocks; ++i) {
    const EmulatedBlock block(shape, traits.backwards ? blocks - 1 - i : i, traits.backwards);
    std::vector<Scalar> shared(shape.shared_bytes / sizeof(Scalar),
                               std::numeric_limits<Scalar>::quiet_NaN());
    if (kernel == Kernel::kHalo) Bodies<Scalar>::halo(block, launch);
    if (kernel == Kernel::kFinish) Bodies<Scalar>::finish(block, launch);
    with_family(family, [&]<Family kFamily>(std::integral_constant<Family, kFamily>) {
      if (kernel == Kernel::kTiled) Bodies<Scalar>::template tiled<kFamily>(block, launch);
      if (kernel == Kernel::kResident) {
        Bodies<Scalar>::template resident<kFamily>(block, launch, shared.data());
      }
    });
  }
}

}  // namespace

std::shared_ptr<void> Emulator::allocate_zeroed(std::size_t bytes) const {
  void* memory = bytes <= free_bytes() ? std::calloc(bytes, 1) : nullptr;
  if (memory == nullptr) throw Error("the emulator is out of memory");
  allocated_ += bytes;
  return {memory, [this, bytes](void* freed) {
            std::free(freed);
            allocated_ -= bytes;
          }};
}

void Emulator::upload(void* to, const void* from, std::size_t bytes) const {
  std::memcpy(to, from, bytes);
}

void Emulator::download(void* to, const void* from, std::size_t bytes) const {
  std::memcpy(to, from, bytes);
}

void Emulator::launch(Kernel kernel, Family family, const Shape& shape,
                      const Launch<float>& arguments) const {
  emulate(kernel, family, shape, arguments, traits_);
}

void Emulator::launch(Kernel kernel, Family family, const Shape& shape,
                      const Launch<double>& arguments) const {
  emulate(kernel, family, shape, arguments, traits_);
}

}  // namespace dendrix::cuda
