#pragma once

#include <vector>

#include "dendrix/surrogate/cells.h"

namespace dendrix {

// The papers' features: every field at every snapshot on the 5×5 cells around a cell (in 3D, those
// within two cells), with names such as "phi@1000[+1,-2]", and then the parameters that vary. With
// no snapshot, the cell's x, y and z take their place.
std::vector<CellFeature> neighbourhood_features(const Problem& problem, const Run& run);

}  // namespace dendrix
