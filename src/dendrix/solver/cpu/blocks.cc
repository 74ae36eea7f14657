#include <algorithm>

#include "dendrix/solver/cpu/blocks.internal.h"

namespace dendrix::cpu {
namespace {

int slab_count(const Grid& box) { return box.rank() == 3 ? box.nz : box.ny; }

}  // namespace

Blocking blocking_of(const Layout& layout, int lanes) {
  constexpr std::size_t kChunkBlocks = 128;
  const bool solid = layout.box.rank() == 3;
  const std::size_t row = layout.pitch / lanes;
  const std::size_t slab = solid ? layout.plane / lanes : row;
  const std::size_t chunk = std::max<std::size_t>(kChunkBlocks / row, 1) * row;
  return {row, slab, chunk};
}

std::vector<EdgeBlock> edge_blocks(std::span<const HaloCopy> halo, const Layout& layout,
                                   int lanes) {
  std::vector<EdgeBlock> edges;
  for (const HaloCopy& copy : halo) {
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

std::vector<std::size_t> balanced_parts(const std::uint8_t* flags, const Layout& layout,
                                        const Blocking& blocking, int parts) {
  constexpr std::size_t kCostOfRough = 8;  // a sleeping block costs 1
  const int slabs = slab_count(layout.box);
  const auto start = [&](std::size_t slab) { return (layout.ghosts + slab) * blocking.slab; };
  if (parts == 1) return {start(0), start(slabs)};

  std::vector<std::size_t> work_before{0};
  for (int slab = 0; slab < slabs; ++slab) {
    const auto smooth = std::count(flags + start(slab), flags + start(slab + 1), 0);
    work_before.push_back(work_before.back() + smooth + kCostOfRough * (blocking.slab - smooth));
  }
  std::vector<std::size_t> starts;
  for (int part = 0; part <= parts; ++part) {
    const auto found = std::ranges::lower_bound(work_before, work_before.back() * part / parts);
    starts.push_back(start(found - work_before.begin()));
  }
  return starts;
}

int useful_threads(const Grid& box) {
  // With less than this each, threads spend their time waiting for each other.
  constexpr std::size_t kLeastCells = 16'000;
  constexpr std::size_t kLeastSlabs = 4;
  return std::max<std::size_t>(std::min(box.cells() / kLeastCells, slab_count(box) / kLeastSlabs),
                               1);
}

}  // namespace dendrix::cpu
