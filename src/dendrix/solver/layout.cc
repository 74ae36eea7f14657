#include "dendrix/solver/layout.internal.h"

namespace dendrix {

Layout::Layout(const Grid& box, int ghosts, int lanes)
    : box(box),
      ghosts(ghosts),
      z_ghosts(box.rank() == 3 ? ghosts : 0),
      pitch((box.nx + 2 * ghosts + lanes - 1) / lanes * lanes),
      plane(pitch * (box.ny + 2 * ghosts)),
      size(plane * (box.nz + 2 * z_ghosts)) {}

std::vector<HaloCopy> halo_copies(const Sector& sector, const Layout& layout) {
  const Grid& box = layout.box;
  const auto is_deep = [](int index, int count) { return index > 0 && index < count - 1; };
  std::vector<HaloCopy> copies;
  for (int z = -layout.z_ghosts; z < box.nz + layout.z_ghosts; ++z) {
    for (int y = -layout.ghosts; y < box.ny + layout.ghosts; ++y) {
      const bool deep_row = is_deep(y, box.ny) && (box.rank() == 2 || is_deep(z, box.nz));
      for (int x = -layout.ghosts; x < box.nx + layout.ghosts; ++x) {
        if (deep_row && x == 1) x = box.nx - 1;
        const Node source = sector.representative({x, y, z});
        if (source == Node{x, y, z}) continue;
        copies.push_back(
            {static_cast<std::uint32_t>(layout.offset(x, y, z)),
             static_cast<std::uint32_t>(layout.offset(source[0], source[1], source[2]))});
      }
    }
  }
  return copies;
}

}  // namespace dendrix
