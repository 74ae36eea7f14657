#pragma once

#include <cstdint>
#include <vector>

#include "dendrix/solver/cpu/kernels.internal.h"
#include "dendrix/solver/cpu/wavefront.internal.h"

namespace dendrix::cpu {

Blocking blocking_of(const Layout& layout, int lanes);

// Those that are not ghosts.
Slabs inner_slabs(const Layout& layout);

// Divides the inner slabs into `parts` runs of about equal work.
std::vector<Slabs> balanced_parts(const std::uint8_t* flags, const Layout& layout,
                                  const Blocking& blocking, int parts);

// The threads that one sector can keep busy.
int useful_threads(const Grid& box);

}  // namespace dendrix::cpu
