#pragma once

#include <span>
#include <string>
#include <vector>

#include "dendrix/surrogate/front/scaling.h"

namespace dendrix {

// The chance that something happens to a run, such as that its seed survives. Logistic regression
// on the inputs and their squares, in which each weight's prior variance is chosen by the evidence
// (Tipping, 2001). That drops the inputs that do not matter, so a few rare cases place the border.
class Classifier {
 public:
  // Nothing ever happens.
  Classifier() = default;
  // `inputs` has a row a run.
  Classifier(const Matrix& inputs, const std::vector<bool>& happened);

  std::vector<double> chances(const Matrix& inputs) const;

  void save(ArchiveWriter& archive, const std::string& name) const;
  static Classifier load(const ArchiveReader& archive, const std::string& name);

 private:
  Scaling scaling_;
  std::vector<double> weights_{0};  // or, if all runs were alike, only their outcome
};

}  // namespace dendrix
