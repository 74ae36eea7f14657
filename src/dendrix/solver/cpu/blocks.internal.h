#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dendrix/solver/cpu/kernels.internal.h"

namespace dendrix::cpu {

Blocking blocking_of(const Layout& layout, int lanes);

// The blocks that the halo writes to, in order.
std::vector<EdgeBlock> edge_blocks(std::span<const HaloCopy> halo, const Layout& layout, int lanes);

// Divides the slabs that are not ghosts into `parts` runs of about equal work. Returns the first
// block of each, and then the end of the last.
std::vector<std::size_t> balanced_parts(const std::uint8_t* flags, const Layout& layout,
                                        const Blocking& blocking, int parts);

// The threads that one sector can keep busy.
int useful_threads(const Grid& box);

}  // namespace dendrix::cpu
