#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "dendrix/field/symmetry.h"
#include "dendrix/surrogate/matrix.h"
#include "dendrix/surrogate/surrogate.h"

// What the models that learn cell by cell have in common.

namespace dendrix {

using Cells = std::vector<std::uint32_t>;

struct Cell {
  std::size_t index;
  Node node;
};

// One input of such a model. It reads from a run, which must outlive it.
struct CellFeature {
  std::string name;
  std::function<float(const Cell&)> at;
};

// A row for each cell, and a column for each feature.
Matrix tabulate(std::span<const CellFeature> features, const Grid& grid,
                std::span<const std::uint32_t> cells);

// Cells of training runs: their features, and what they became.
struct Examples {
  Matrix inputs;
  std::vector<float> targets;
};

Examples examples_of(Matrix inputs, const Field& truth, const Cells& cells);
Examples join(std::span<const Examples* const> parts);
Examples join(const std::vector<Examples>& parts);

// One cell of each set that the symmetry makes equal.
Cells distinct_cells(const Grid& grid, const Symmetry& symmetry);

// Takes some rows of features, and gives the mean and spread of each.
using RowPredictor =
    std::function<void(Matrix inputs, std::span<float> mean, std::span<float> spread)>;

// Gives the rows of features of some cells.
using RowSource = std::function<Matrix(std::span<const std::uint32_t> cells)>;

// Predicts only the distinct cells and copies them, so the result has the symmetry exactly.
Prediction predict_cells(const RowSource& rows_of, const Grid& grid, const Symmetry& symmetry,
                         const RowPredictor& predict);

}  // namespace dendrix
