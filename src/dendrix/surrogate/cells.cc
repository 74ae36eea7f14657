#include "dendrix/surrogate/cells.h"

#include <algorithm>

#include "dendrix/core/parallel.h"

namespace dendrix {
namespace {

constexpr std::size_t kRowsAtOnce = 192;  // so that a model's layers stay in the cache

Cells own_representatives(const Cells& first) {
  Cells cells;
  for (std::size_t cell = 0; cell < first.size(); ++cell) {
    if (first[cell] == cell) cells.push_back(cell);
  }
  return cells;
}

}  // namespace

Matrix tabulate(std::span<const CellFeature> features, const Grid& grid,
                std::span<const std::uint32_t> cells) {
  std::vector<Cell> located(cells.size());
  std::ranges::transform(cells, located.begin(),
                         [&](std::uint32_t index) { return Cell{index, grid.node(index)}; });
  Matrix table(cells.size(), features.size());
  for (std::size_t column = 0; column < features.size(); ++column) {
    for (std::size_t row = 0; row < cells.size(); ++row) {
      table(row, column) = features[column].at(located[row]);
    }
  }
  return table;
}

Examples examples_of(Matrix inputs, const Field& truth, const Cells& cells) {
  Examples examples{std::move(inputs), {}};
  for (const std::uint32_t cell : cells) {
    examples.targets.push_back(std::clamp(truth[cell], 0.0F, 1.0F));
  }
  return examples;
}

Examples join(std::span<const Examples* const> parts) {
  Examples all;
  for (const Examples* part : parts) {
    all.targets.insert(all.targets.end(), part->targets.begin(), part->targets.end());
  }
  all.inputs = Matrix(all.targets.size(), parts.front()->inputs.columns());
  auto end = all.inputs.values().begin();
  for (const Examples* part : parts) end = std::ranges::copy(part->inputs.values(), end).out;
  return all;
}

Examples join(const std::vector<Examples>& parts) {
  std::vector<const Examples*> pointers(parts.size());
  std::ranges::transform(parts, pointers.begin(), [](const Examples& part) { return &part; });
  return join(pointers);
}

Cells distinct_cells(const Grid& grid, const Symmetry& symmetry) {
  return own_representatives(representatives(grid, symmetry));
}

Prediction predict_cells(const RowSource& rows_of, const Grid& grid, const Symmetry& symmetry,
                         const RowPredictor& predict) {
  const Cells first = representatives(grid, symmetry);
  const Cells cells = own_representatives(first);
  Prediction prediction{Field(grid), Field(grid)};
  parallel_for((cells.size() + kRowsAtOnce - 1) / kRowsAtOnce, [&](std::size_t block) {
    const std::size_t start = block * kRowsAtOnce;
    const auto some = std::span(cells).subspan(start, std::min(kRowsAtOnce, cells.size() - start));
    std::vector<float> mean(some.size());
    std::vector<float> spread(some.size());
    predict(rows_of(some), mean, spread);
    for (std::size_t row = 0; row < some.size(); ++row) {
      prediction.mean[some[row]] = std::clamp(mean[row], 0.0F, 1.0F);
      prediction.spread[some[row]] = spread[row];
    }
  });
  for (std::size_t cell = 0; cell < first.size(); ++cell) {
    prediction.mean[cell] = prediction.mean[first[cell]];
    prediction.spread[cell] = prediction.spread[first[cell]];
  }
  return prediction;
}

}  // namespace dendrix
