#pragma once

#include <span>
#include <string>
#include <vector>

#include "dendrix/surrogate/matrix.h"
#include "dendrix/surrogate/surrogate.h"

namespace dendrix {

// Regression of one number a run: a linear trend and a Matérn 5/2 kernel with a length for each
// input, chosen by the evidence. Past a few hundred runs it keeps only some as its basis, so its
// cost grows linearly.
class GaussianProcess {
 public:
  // `inputs` has a row a run, scaled to about 1. Returns each run's value as the others predict it.
  std::vector<double> fit(const Matrix& inputs, std::span<const double> targets);

  std::vector<double> predict(const Matrix& inputs) const;  // of one row or more

  void save(ArchiveWriter& archive, const std::string& name) const;
  static GaussianProcess load(const ArchiveReader& archive, const std::string& name,
                              std::size_t inputs);

 private:
  std::vector<double> settings_;  // of the kernel
  Matrix basis_;
  std::vector<double> weights_;  // of the basis, and then the targets' mean
};

}  // namespace dendrix
