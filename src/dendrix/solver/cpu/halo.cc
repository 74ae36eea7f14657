#include <algorithm>

#include "dendrix/solver/cpu/blocks.internal.h"
#include "dendrix/solver/cpu/halo.internal.h"

namespace dendrix::cpu {
namespace {

std::vector<EdgeBlock> edge_blocks(std::span<const HaloCopy> copies, const Layout& layout,
                                   int lanes) {
  std::vector<EdgeBlock> edges;
  for (const HaloCopy& copy : copies) {
    const std::uint32_t block = copy.to / lanes;
    if (!edges.empty() && edges.back().block == block) continue;
    const int column = block * lanes % layout.pitch;
    const int left = layout.box.nx + 2 * layout.ghosts - column;
    const std::uint16_t filled = (1U << std::min(left, lanes)) - 1;
    const std::uint16_t ends = (column == 0 ? 1 : 0) | (left <= lanes ? 1U << (lanes - 1) : 0);
    edges.push_back({block, filled, ends});
  }
  return edges;
}

}  // namespace

Halo::Halo(const Sector& sector, const Layout& layout, const Blocking& blocking, int lanes)
    : copies_(halo_copies(sector, layout)), edges_(edge_blocks(copies_, layout, lanes)) {
  const std::size_t slab_cells = blocking.slab * lanes;
  for (std::size_t cell = 0; cell <= layout.size; cell += slab_cells) {
    const auto copy = std::ranges::lower_bound(copies_, cell, {}, &HaloCopy::to);
    const auto edge = std::ranges::lower_bound(edges_, cell / lanes, {}, &EdgeBlock::block);
    starts_.push_back({static_cast<std::uint32_t>(copy - copies_.begin()),
                       static_cast<std::uint32_t>(edge - edges_.begin())});
  }
  const Slabs inner = inner_slabs(layout);
  stays_in_slabs_ = std::all_of(
      copies_.begin() + starts_[inner.first].copy, copies_.begin() + starts_[inner.last].copy,
      [&](const HaloCopy& copy) { return copy.to / slab_cells == copy.from / slab_cells; });
}

}  // namespace dendrix::cpu
