#pragma once

#include "dendrix/surrogate/cells.h"

// The papers' use of symmetry: learn one wedge of 360°/j about the seed, and turn it to fill the
// grid. On a square grid that is exact only for j = 1, 2 and 4. A run with no lone seed, or an
// unknown j, is a single wedge.

namespace dendrix {

// The wedge starts along −x and opens towards −y.
Cells wedge_cells(const Grid& grid, const RunTraits& traits);

// Bilinear. Where a turned cell falls outside the grid, it takes the value at the edge.
Field rebuild_from_wedge(const Field& field, const RunTraits& traits);

// Which cells of a run a model learns from and predicts.
enum class Sector {
  kExact,  // one of each set that the grid's own symmetries make equal
  kPaper,  // the wedge
};
inline const std::vector<std::string> kSectorNames{"exact", "paper"};

// Throws InputError if the problem has no such sector.
void check_sector(Sector sector, const Domain& domain);

Cells cells_in(Sector sector, const Grid& grid, const RunTraits& traits);

// The whole grid, from the predictions in the sector.
Prediction predict_sector(Sector sector, const RowSource& rows_of, const Grid& grid,
                          const RunTraits& traits, const RowPredictor& predict);

}  // namespace dendrix
