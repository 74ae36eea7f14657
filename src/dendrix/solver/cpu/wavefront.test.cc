#include <gtest/gtest.h>

#include <array>
#include <vector>

#include "dendrix/core/random.h"
#include "dendrix/solver/cpu/wavefront.internal.h"

namespace dendrix::cpu {
namespace {

// Two buffers on a ring, whose slabs hold only the number of substeps that they have taken.
class Ring {
 public:
  Ring(int slabs, int reach)
      : reach_(reach), buffers_{std::vector(slabs, 0), std::vector(slabs, -1)} {}

  void take(int level, Slabs slabs) {
    for (int slab = slabs.first; slab < slabs.last; ++slab) {
      for (int away = -reach_; away <= reach_; ++away) ASSERT_EQ(at(level, slab + away), level);
      ASSERT_EQ(at(level + 1, slab), level - 1) << "taken twice";
      at(level + 1, slab) = level + 1;
    }
  }

  int& at(int level, int slab) {
    std::vector<int>& buffer = buffers_[level % 2];
    return buffer[(slab + buffer.size()) % buffer.size()];
  }

 private:
  int reach_;
  std::array<std::vector<int>, 2> buffers_;
};

TEST(Wavefront, TakesEachSlabOnceALevelAndFindsItsInputIntact) {
  Random random(1, "wavefront");
  for (int trial = 0; trial < 300; ++trial) {
    const auto up_to = [&](int most) { return 1 + static_cast<int>(random.below(most)); };
    Wavefront pass{up_to(2), up_to(9), up_to(8)};
    std::vector<Slabs> parts;
    for (int count = up_to(4), end = 0; count > 0; --count, end = parts.back().last) {
      parts.push_back({end, end + 1 + up_to(60)});
      pass = pass.within(parts.back().size());
    }
    Ring ring(parts.back().last, pass.reach);
    const int slabs = parts.back().last;
    random.shuffle(parts);
    for (const Slabs part : parts) {
      pass.trapezoid(part, [&](int level, Slabs stretch) { ring.take(level, stretch); });
    }
    random.shuffle(parts);
    for (const Slabs part : parts) {
      for (int level = 0; level < pass.depth; ++level)
        ring.take(level, pass.seam(part.first, level));
    }
    for (int slab = 0; slab < slabs; ++slab) ASSERT_EQ(ring.at(pass.depth, slab), pass.depth);
  }
}

}  // namespace
}  // namespace dendrix::cpu
