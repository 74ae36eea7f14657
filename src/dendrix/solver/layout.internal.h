#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "dendrix/solver/sector.internal.h"

namespace dendrix {

// Where a sector's nodes lie in a back end's arrays: inside a rim of ghost cells, in rows padded to
// a whole number of vectors.
struct Layout {
  Layout(const Grid& box, int ghosts, int lanes);

  std::size_t offset(int x, int y, int z) const {
    return (z + z_ghosts) * plane + static_cast<std::size_t>(y + ghosts) * pitch + (x + ghosts);
  }

  Grid box;
  int ghosts;
  int z_ghosts;       // 0 in 2D
  std::size_t pitch;  // from row to row
  std::size_t plane;  // from plane to plane
  std::size_t size;
};

struct HaloCopy {
  std::uint32_t to;
  std::uint32_t from;
};

// Boundaries and symmetry alike, as copies to make after each substep: to the ghost cells, and to
// those nodes on the sector's edge that repeat another. Sorted by `to`. No copy reads what another
// writes.
std::vector<HaloCopy> halo_copies(const Sector& sector, const Layout& layout);

}  // namespace dendrix
