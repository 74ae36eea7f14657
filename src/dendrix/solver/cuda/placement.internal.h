#pragma once

#include <cstddef>

#include "dendrix/solver/cuda/launch.internal.h"
#include "dendrix/solver/stepper.internal.h"

namespace dendrix::cuda {

// Threads that work in step, and Scalars that they read in one transaction.
inline constexpr unsigned kWarp = 32;

constexpr std::size_t parts_of(std::size_t total, std::size_t part) {
  return (total + part - 1) / part;
}

// How a run lies in memory and is shared among threads. It does not depend on the rest of the
// batch, so neither does the result.
struct Placement {
  bool resident;  // in the shared memory of one block, or else tiled
  Layout layout;
  Tiling tiling;
};

// `room` is how many Scalars a block's shared memory holds.
Placement place(const Problem& problem, std::size_t room);

// The first offset from `free` on at which a field's nodes start on a whole transaction.
std::size_t aligned_start(std::size_t free, const Layout& layout);

Family family_of(const Problem& problem);

}  // namespace dendrix::cuda
