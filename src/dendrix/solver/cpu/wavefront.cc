#include "dendrix/solver/cpu/wavefront.internal.h"

namespace dendrix::cpu {

Wavefront plan_wavefront(int slabs, std::size_t slab_bytes, int reach) {
  // Of the last-level cache. Where the crystal is not, half of the bytes are never touched.
  constexpr std::size_t kFitsWhole = 24 << 20;
  constexpr std::size_t kInFlight = 12 << 20;
  constexpr int kMost = 16;  // more levels, or slabs at a time, gain nothing

  const int in_flight = std::min<std::size_t>(kInFlight / slab_bytes, slabs);
  // Each stretch of slabs begins by finding one slab's flux again, so it must not be too thin.
  const int height = std::clamp(in_flight / 4, 2, kMost);
  const int depth = std::clamp((in_flight - height) / reach, 1, kMost);
  return {reach, height, slabs * slab_bytes > kFitsWhole ? depth : 1};
}

}  // namespace dendrix::cpu
