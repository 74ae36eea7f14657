#include "dendrix/surrogate/trees/forest.h"

#include <algorithm>
#include <cmath>

#include "dendrix/core/random.h"
#include "dendrix/io/archive.h"
#include "dendrix/surrogate/saved.h"

namespace dendrix {
namespace {

constexpr std::size_t kSubsets = 100;
constexpr double kSubsetShare = 0.75;
constexpr int kMaxDepth = 16;

// A row of weights for each subset, and a last row for the whole forest.
Matrix subset_weights(std::size_t trees) {
  const auto chosen = static_cast<std::size_t>(std::ceil(kSubsetShare * trees));
  Matrix weights(kSubsets + 1, trees);
  for (std::size_t subset = 0; subset < kSubsets; ++subset) {
    std::span<float> row = weights.row(subset);
    std::ranges::fill(row.first(chosen), static_cast<float>(trees) / chosen);
    Random(0, "tree subset", subset).shuffle(row);
  }
  std::ranges::fill(weights.row(kSubsets), 1);
  return weights;
}

}  // namespace

Matrix Forest::contributions(const Matrix& inputs) const {
  const std::size_t rows = inputs.rows();
  const std::size_t splits = (std::size_t{1} << depth) - 1;
  Matrix result(trees(), (rows + kColumnBlock - 1) / kColumnBlock * kColumnBlock);
  std::vector<std::uint32_t> nodes(rows);
  for (std::size_t tree = 0; tree < trees(); ++tree) {
    const std::int32_t* feature = features.data() + tree * splits;
    const float* threshold = thresholds.data() + tree * splits;
    std::ranges::fill(nodes, 0);
    // Level by level, so that the rows' look-ups overlap.
    for (int level = 0; level < depth; ++level) {
      for (std::size_t row = 0; row < rows; ++row) {
        const std::uint32_t node = nodes[row];
        nodes[row] = 2 * node + 1 + (inputs(row, feature[node]) >= threshold[node] ? 1 : 0);
      }
    }
    for (std::size_t row = 0; row < rows; ++row) {
      result(tree, row) = leaves[(tree << depth) + nodes[row] - splits];
    }
  }
  return result;
}

void Forest::save(ArchiveWriter& archive, const std::string& name) const {
  archive.write_value(name + "/form", Value::Table{{"depth", depth}, {"base", double{base}}});
  archive.write(name + "/features", features);
  archive.write(name + "/thresholds", thresholds);
  archive.write(name + "/leaves", leaves);
}

Forest Forest::load(const ArchiveReader& archive, const std::string& name, std::size_t inputs) {
  const Value form = archive.read_value(name + "/form");
  Forest forest{static_cast<int>(form.at("depth").whole()),
                static_cast<float>(form.at("base").number()),
                archive.read<std::int32_t>(name + "/features"),
                archive.read<float>(name + "/thresholds"), archive.read<float>(name + "/leaves")};
  const auto known = [&](std::int32_t feature) { return std::cmp_less(feature + 0U, inputs); };
  require_saved(forest.depth > 0 && forest.depth <= kMaxDepth &&
                    forest.features.size() == forest.leaves.size() - forest.trees() &&
                    forest.thresholds.size() == forest.features.size() &&
                    std::ranges::all_of(forest.features, known),
                name);
  return forest;
}

RowPredictor subset_predictor(const Forest& forest) {
  return [&forest, weights = subset_weights(forest.trees())](
             const Matrix& inputs, std::span<float> mean, std::span<float> spread) {
    const Matrix contributions = forest.contributions(inputs);
    Matrix sums(weights.rows(), contributions.columns());
    multiply(weights, contributions, sums);
    std::vector<float> squares(inputs.rows());
    for (std::size_t subset = 0; subset < kSubsets; ++subset) {
      for (std::size_t row = 0; row < inputs.rows(); ++row) {
        const float deviation = sums(subset, row) - sums(kSubsets, row);
        squares[row] += deviation * deviation;
      }
    }
    for (std::size_t row = 0; row < inputs.rows(); ++row) {
      mean[row] = forest.base + sums(kSubsets, row);
      spread[row] = std::sqrt(squares[row] / kSubsets);
    }
  };
}

}  // namespace dendrix
