#include <algorithm>

#include "dendrix/solver/cuda/placement.internal.h"

namespace dendrix::cuda {
namespace {

unsigned layers_of(const Grid& box) { return box.rank() == 3 ? box.nz : box.ny; }

Tiling tiling_of(const Grid& box, unsigned band_width, unsigned strip_length) {
  const unsigned rows = box.rank() == 3 ? box.ny : 1;
  const unsigned bands = parts_of(box.nx, band_width);
  const unsigned strips = band_width * rows * bands * parts_of(layers_of(box), strip_length);
  return {
      static_cast<unsigned>(box.nx), rows, layers_of(box), band_width, bands, strip_length, strips};
}

}  // namespace

Placement place(const Problem& problem, std::size_t room) {
  const Grid& box = problem.sector.box();
  const Layout packed(box, problem.ghosts(), 1);
  const std::size_t layer = box.cells() / layers_of(box);
  if (4 * packed.size <= room && layer <= kResidentThreads) {
    // The shortest strips that leave no thread with two.
    return {true, packed,
            tiling_of(box, box.nx, parts_of(layers_of(box), kResidentThreads / layer))};
  }
  // A long strip loads its ends' neighbours less often, but a small box needs many to fill the
  // card.
  const unsigned strip_length = std::clamp<std::size_t>(box.cells() >> 18, 4, 16);
  // In 3D, a block's rows share their neighbours through the cache.
  const unsigned band_width = box.rank() == 3 ? std::min<unsigned>(box.nx, kWarp) : box.nx;
  // Padding aligns every row, but would swell a narrow box.
  const bool wide = box.nx >= static_cast<int>(4 * kWarp);
  return {false, wide ? Layout(box, problem.ghosts(), kWarp) : packed,
          tiling_of(box, band_width, strip_length)};
}

std::size_t aligned_start(std::size_t free, const Layout& layout) {
  return parts_of(free + layout.ghosts, kWarp) * kWarp - layout.ghosts;
}

Family family_of(const Problem& problem) {
  if (problem.scheme == Scheme::kBiner) return Family::kBiner;
  const bool planar = problem.sector.grid().rank() == 2;
  if (problem.model == PhysicsModel::kKobayashi) {
    return planar ? Family::kKobayashi2d : Family::kKobayashi3d;
  }
  return planar ? Family::kKarmaRappel2d : Family::kKarmaRappel3d;
}

}  // namespace dendrix::cuda
