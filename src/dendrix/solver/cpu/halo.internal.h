#pragma once

#include <vector>

#include "dendrix/solver/cpu/kernels.internal.h"
#include "dendrix/solver/cpu/wavefront.internal.h"

namespace dendrix::cpu {

// The copies that stand for a sector's boundaries and symmetry, by the slab that they write to.
class Halo {
 public:
  Halo(const Sector& sector, const Layout& layout, const Blocking& blocking, int lanes);

  // Whether each slab, other than those of ghosts, copies only from itself. Under a quarter turn
  // they do not.
  bool stays_in_slabs() const { return stays_in_slabs_; }

  // Makes the copies to these slabs, and flags the blocks that they touch.
  template <class Scalar>
  void fill(Slabs slabs, const Kernels<Scalar>& kernels, const Fields<Scalar> fields) const {
    constexpr std::size_t kBatch = 128;  // blocks: they are still in the cache when flagged
    auto copy = copies_.begin() + starts_[slabs.first].copy;
    const std::size_t last = starts_[slabs.last].edge;
    for (std::size_t first = starts_[slabs.first].edge; first < last; first += kBatch) {
      const std::span edges(&edges_[first], std::min(kBatch, last - first));
      const std::size_t end = (edges.back().block + 1) * kernels.lanes;
      for (; copy != copies_.end() && copy->to < end; ++copy) {
        fields.phase[copy->to] = fields.phase[copy->from];
        fields.temperature[copy->to] = fields.temperature[copy->from];
      }
      kernels.flag_edges(edges, fields);
    }
  }

 private:
  struct Start {
    std::uint32_t copy;
    std::uint32_t edge;
  };

  std::vector<HaloCopy> copies_;
  std::vector<EdgeBlock> edges_;  // the blocks that the copies write to
  std::vector<Start> starts_;     // of each slab, and then the ends
  bool stays_in_slabs_;
};

}  // namespace dendrix::cpu
