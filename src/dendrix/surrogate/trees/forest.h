#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "dendrix/surrogate/cells.h"

namespace dendrix {

// A sum of regression trees, each filled out to the same depth so that a walk takes no branches.
// The children of split i are 2i + 1, for inputs below its threshold, and 2i + 2.
struct Forest {
  int depth = 0;
  float base = 0;
  std::vector<std::int32_t> features;  // 2^depth − 1 a tree
  std::vector<float> thresholds;       // likewise
  std::vector<float> leaves;           // 2^depth a tree

  std::size_t trees() const { return leaves.size() >> depth; }

  // What each tree (a row) adds for each row of `inputs` (a column), padded to kColumnBlock.
  Matrix contributions(const Matrix& inputs) const;

  void save(ArchiveWriter& archive, const std::string& name) const;
  static Forest load(const ArchiveReader& archive, const std::string& name, std::size_t inputs);
};

// The paper's uncertainty: the mean is the whole forest's, and the spread is that of 100 sums of a
// random 75% of the trees, each scaled by 4/3. The forest must outlive the result.
RowPredictor subset_predictor(const Forest& forest);

}  // namespace dendrix
