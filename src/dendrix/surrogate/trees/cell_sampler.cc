#include "dendrix/surrogate/trees/cell_sampler.h"

#include <algorithm>

#include "dendrix/field/shape.h"
#include "dendrix/field/smooth.h"

namespace dendrix {
namespace {

constexpr std::size_t kLeastCellsOfARun = 20;
constexpr double kFarCellsPerSolid = 8;
// A cell is far if the solid, blurred over this many cells, leaves less than a trace there.
constexpr double kNearBlur = 3;
constexpr float kNearTrace = 1e-3F;

}  // namespace

CellSampler::CellSampler(const Problem& problem, Sector sector, Runs runs)
    : problem_(problem), sector_(sector), runs_(runs.size()) {
  for (const Run* run : runs) {
    solid_ += solid_fraction(problem.truth(*run), problem.domain.boundary) / runs.size();
  }
}

Examples CellSampler::draw(const Run& run, std::size_t total, const RowSource& rows_of,
                           Random random) const {
  const std::size_t count = std::max(total / runs_, kLeastCellsOfARun);
  const Field& truth = problem_.truth(run);
  Cells cells = cells_in(sector_, problem_.domain.grid, run.traits);
  // The share of far cells to keep: enough to fill the sample twice even if all are far.
  const double kept =
      std::min(1.0, std::max(kFarCellsPerSolid * solid_, 2.0 * count / cells.size()));
  if (kept < 1) {
    const Field around = smooth(truth, kNearBlur, problem_.domain.boundary);
    std::erase_if(cells, [&](std::uint32_t cell) {
      return around[cell] < kNearTrace && random.uniform() >= kept;
    });
  }
  random.shuffle(cells);
  cells.resize(std::min(cells.size(), count));
  return examples_of(rows_of(cells), truth, cells);
}

}  // namespace dendrix
