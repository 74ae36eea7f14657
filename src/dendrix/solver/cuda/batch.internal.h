#pragma once

#include <span>
#include <vector>

#include "dendrix/solver/cuda/placement.internal.h"

namespace dendrix::cuda {

// Where each run of a batch lies in the arrays that they share, and the launches that cover them.
template <class Scalar>
struct BatchPlan {
  BatchPlan(std::span<const Problem> problems, std::size_t shared_bytes);

  std::vector<Layout> layouts;      // by number
  std::vector<std::size_t> starts;  // by number

  // The resident runs, longest first so that none starts late; then the tiled ones, by falling
  // substeps, so that those with a tick left are always the first.
  std::vector<Run<Scalar>> runs;
  std::vector<Copy> copies;
  std::size_t buffer_size = 0;

  Shape resident{1, 0, kResidentThreads};
  Shape tiled{0, 0, kTileThreads};
  Shape halo{0, 0, kTileThreads};
  Shape finish{0, 0, kTileThreads};
};

}  // namespace dendrix::cuda
