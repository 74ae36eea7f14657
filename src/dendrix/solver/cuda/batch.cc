#include <algorithm>
#include <utility>

#include "dendrix/solver/cuda/batch.internal.h"
#include "dendrix/solver/equations.internal.h"

namespace dendrix::cuda {
namespace {

// Counts a run in, which has work for this many threads.
void cover(Shape& shape, std::size_t threads) {
  shape.blocks = std::max<unsigned>(shape.blocks, parts_of(threads, shape.threads));
  ++shape.runs;
}

}  // namespace

template <class Scalar>
BatchPlan<Scalar>::BatchPlan(std::span<const Problem> problems, std::size_t shared_bytes) {
  constexpr int kNodesCheckedByAThread = 8;
  std::vector<std::pair<bool, double>> priorities;
  for (const Problem& problem : problems) {
    const auto [is_resident, layout, tiling] = place(problem, shared_bytes / sizeof(Scalar));
    const std::vector<HaloCopy> own_copies = halo_copies(problem.sector, layout);
    const std::size_t start = aligned_start(buffer_size, layout);
    runs.push_back({.coefficients = rounded<Scalar>(problem.coefficients),
                    .tiling = tiling,
                    .substeps = problem.substeps,
                    .number = static_cast<unsigned>(runs.size()),
                    .row_stride = static_cast<unsigned>(layout.pitch),
                    .layer_stride =
                        static_cast<unsigned>(layout.box.rank() == 3 ? layout.plane : layout.pitch),
                    .origin = static_cast<unsigned>(layout.offset(0, 0, 0)),
                    .size = static_cast<unsigned>(layout.size),
                    .copies = static_cast<unsigned>(own_copies.size()),
                    .first_copy = copies.size(),
                    .start = start});
    for (const auto& [to, from] : own_copies) copies.push_back({to, from});
    layouts.push_back(layout);
    starts.push_back(start);
    buffer_size = start + 2 * layout.size;

    priorities.emplace_back(is_resident, 1.0 * problem.substeps * (is_resident ? layout.size : 1));
    cover(finish, parts_of(layout.size, kNodesCheckedByAThread));
    if (is_resident) {
      cover(resident, tiling.strips);
      resident.shared_bytes = std::max(resident.shared_bytes, 4 * layout.size * sizeof(Scalar));
    } else {
      cover(tiled, tiling.strips);
      cover(halo, own_copies.size());
    }
  }
  buffer_size = parts_of(buffer_size, kWarp) * kWarp;
  std::ranges::sort(runs, std::greater(), [&](const auto& run) { return priorities[run.number]; });
}

template struct BatchPlan<float>;
template struct BatchPlan<double>;

}  // namespace dendrix::cuda
