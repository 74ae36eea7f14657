#pragma once

#include <cstdint>
#include <vector>

#include "dendrix/design/layout.internal.h"

namespace dendrix {

// One cooling of a design. Temperatures are in levels: at T, a swap that brings one close pair T
// levels closer is accepted about one time in e.
struct Cooling {
  Repulsion repulsion;
  double hot;
  double cold;
  std::int64_t tries;
  int reach;  // how many levels apart the two points of a swap may be
};

// Lets pairs of points that are near along one axis swap their levels on it. Ticks `progress`
// kCoolingTicks times, and returns the best design that it passed through.
Hypercube cool(const Hypercube& start, const Cooling& cooling, Random& random, Progress& progress);

inline constexpr int kCoolingTicks = 40;

// Up to this size, all distances are kept. Beyond it, the table would leave the cache.
inline constexpr int kMaxTabulatedPoints = 400;

}  // namespace dendrix
