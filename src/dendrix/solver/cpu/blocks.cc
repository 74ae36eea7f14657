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

Slabs inner_slabs(const Layout& layout) {
  return {layout.ghosts, layout.ghosts + slab_count(layout.box)};
}

std::vector<Slabs> balanced_parts(const std::uint8_t* flags, const Layout& layout,
                                  const Blocking& blocking, int parts) {
  constexpr std::size_t kCostOfRough = 8;  // a sleeping block costs 1
  const Slabs inner = inner_slabs(layout);
  if (parts == 1) return {inner};

  std::vector<std::size_t> work_before{0};
  for (int slab = inner.first; slab < inner.last; ++slab) {
    const std::uint8_t* first = flags + slab * blocking.slab;
    const auto smooth = std::count(first, first + blocking.slab, 0);
    work_before.push_back(work_before.back() + smooth + kCostOfRough * (blocking.slab - smooth));
  }
  const auto start = [&](int part) -> int {
    const auto found = std::ranges::lower_bound(work_before, work_before.back() * part / parts);
    return inner.first + (found - work_before.begin());
  };
  std::vector<Slabs> shares(parts);
  for (int part = 0; part < parts; ++part) shares[part] = {start(part), start(part + 1)};
  return shares;
}

int useful_threads(const Grid& box) {
  // With less than this each, threads spend their time waiting for each other.
  constexpr std::size_t kLeastCells = 16'000;
  constexpr std::size_t kLeastSlabs = 4;
  return std::max<std::size_t>(std::min(box.cells() / kLeastCells, slab_count(box) / kLeastSlabs),
                               1);
}

}  // namespace dendrix::cpu
