#pragma once

#include "dendrix/surrogate/neural/inputs.internal.h"
#include "dendrix/surrogate/neural/trainer.internal.h"

namespace dendrix::neural {

// One architecture, for one problem. Its functions work on the device that the weights are on, and
// are called inside a TorchScope.
class Network {
 public:
  virtual ~Network() = default;

  virtual Weights initial_weights(Random& random) const = 0;
  // Refers to this network and to its arguments, which must outlive it.
  virtual Objective objective(const Survey& survey, Runs runs) const = 0;
  virtual Prediction predict(const Weights& weights, const Survey& survey, const Run& run,
                             int step) const = 0;
  // About the most memory that one thread needs to train.
  virtual double working_bytes() const = 0;
};

}  // namespace dendrix::neural
