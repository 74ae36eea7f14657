#pragma once

// The order in which to take several substeps in one pass over a grid that is too large for the
// cache. A slab is a row in 2D and a plane in 3D.
//
//   level ^   seam ╲  one thread's  ╱ seam ╲  another's  ╱ seam
//         |         ╲  trapezoid   ╱        ╲           ╱
//         +------------------------------------------------------> slab
//
// Two buffers are enough: each level overwrites only what the level before has finished reading.

#include <algorithm>
#include <cstddef>

namespace dendrix::cpu {

struct Slabs {
  int first;
  int last;  // one past

  int size() const { return last - first; }
};

struct Wavefront {
  int reach;   // how many slabs away a substep looks
  int height;  // the slabs that one level takes at a time
  int depth;   // the substeps of a pass

  // The slabs by which each level of a trapezoid falls short of the last, at each end. Vectors at
  // the end of a row read a few unused cells past the reach, which another thread must not write.
  int slope() const { return reach + 1; }

  // Calls `visit(level, slabs)` for all that can be done of `part` without its neighbours. Each
  // level trails the one before closely, so that it finds its input in the cache.
  template <class Visit>
  void trapezoid(Slabs part, const Visit& visit) const {
    for (int front = part.first; front < part.last; front += height) {
      for (int level = 0; level < depth; ++level) {
        const int trailing = front - level * reach;
        const Slabs slabs{std::max(trailing, part.first + level * slope()),
                          std::min(trailing + height, part.last - level * slope())};
        if (slabs.size() > 0) visit(level, slabs);
      }
    }
  }

  // What the trapezoids leave of a level on the two sides of the border before `slab`.
  Slabs seam(int slab, int level) const { return {slab - level * slope(), slab + level * slope()}; }

  // With so few levels that the seams, which are not balanced, are under a quarter of such a part.
  Wavefront within(int slabs) const {
    return {reach, height, std::clamp(slabs / (4 * slope()), 1, depth)};
  }
};

// For `slabs` slabs whose fields take `slab_bytes` each. The depth is 1 where more would not pay.
Wavefront plan_wavefront(int slabs, std::size_t slab_bytes, int reach);

}  // namespace dendrix::cpu
