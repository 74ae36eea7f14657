#include "dendrix/surrogate/trees/wedge.h"

#include <cmath>
#include <complex>
#include <numbers>

#include "dendrix/core/keys.h"
#include "dendrix/field/smooth.h"

namespace dendrix {
namespace {

using std::numbers::pi;

bool has_wedges(const RunTraits& traits) { return traits.origin && traits.folds > 1; }

std::complex<double> offset_of(const Node& node, const RunTraits& traits) {
  return {1.0 * node[0] - (*traits.origin)[0], 1.0 * node[1] - (*traits.origin)[1]};
}

// How many wedges lie between the first and this offset. An edge belongs to the wedge it starts.
int wedge_of(std::complex<double> offset, int folds) {
  return static_cast<int>((std::arg(offset) + pi) / (2 * pi) * folds + 1e-9) % folds;
}

}  // namespace

Cells wedge_cells(const Grid& grid, const RunTraits& traits) {
  Cells cells;
  for (std::size_t cell = 0; cell < grid.cells(); ++cell) {
    const Node node = grid.node(cell);
    if (!has_wedges(traits) || node == traits.origin ||
        wedge_of(offset_of(node, traits), traits.folds) == 0) {
      cells.push_back(cell);
    }
  }
  return cells;
}

Field rebuild_from_wedge(const Field& field, const RunTraits& traits) {
  if (!has_wedges(traits)) return field;
  Field whole(field.grid());
  for (std::size_t cell = 0; cell < whole.size(); ++cell) {
    std::complex<double> offset = offset_of(field.grid().node(cell), traits);
    offset *= std::polar(1.0, -2 * pi * wedge_of(offset, traits.folds) / traits.folds);
    const Vector source{(*traits.origin)[0] + offset.real(), (*traits.origin)[1] + offset.imag(),
                        0};
    whole[cell] = interpolate(field, source, Boundary::kUnknown);
  }
  return whole;
}

void check_sector(Sector sector, const Domain& domain) {
  if (sector == Sector::kPaper &&
      (domain.grid.rank() != 2 || domain.boundary == Boundary::kUnknown)) {
    refuse("surrogate.sector", "paper", "\"exact\", unless the built-in solver runs a 2D grid");
  }
}

Cells cells_in(Sector sector, const Grid& grid, const RunTraits& traits) {
  return sector == Sector::kPaper ? wedge_cells(grid, traits)
                                  : distinct_cells(grid, traits.symmetry);
}

Prediction predict_sector(Sector sector, const RowSource& rows_of, const Grid& grid,
                          const RunTraits& traits, const RowPredictor& predict) {
  if (sector == Sector::kExact) return predict_cells(rows_of, grid, traits.symmetry, predict);
  // The features are not turned, so a wedge's cells must be predicted where they are.
  const Prediction unturned = predict_cells(rows_of, grid, Symmetry{}, predict);
  return {rebuild_from_wedge(unturned.mean, traits), rebuild_from_wedge(unturned.spread, traits)};
}

}  // namespace dendrix
