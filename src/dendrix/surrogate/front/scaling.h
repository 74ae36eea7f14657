#pragma once

#include <string>
#include <vector>

#include "dendrix/surrogate/matrix.h"
#include "dendrix/surrogate/surrogate.h"

namespace dendrix {

// Brings each column of the training rows to mean 0 and deviation 1, or to 0 if it never varies.
class Scaling {
 public:
  Scaling() = default;
  explicit Scaling(const Matrix& training);

  std::size_t columns() const { return means_.size(); }

  // Values far outside the training rows are held back, so that no model extrapolates wildly.
  Matrix apply(Matrix rows) const;

  void save(ArchiveWriter& archive, const std::string& name) const;
  static Scaling load(const ArchiveReader& archive, const std::string& name);

 private:
  std::vector<float> means_;
  std::vector<float> factors_;
};

}  // namespace dendrix
