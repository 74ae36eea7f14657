#pragma once

#include <optional>
#include <string>
#include <vector>

#include "dendrix/core/keys.h"
#include "dendrix/quantum/circuit.h"
#include "dendrix/surrogate/trees/wedge.h"

namespace dendrix {

enum class CircuitLoss { kHuber, kSquared };

// How a circuit is built and trained, whatever its features are.
struct CircuitOptions {
  int layers = 7;
  Observable observable = Observable::kX;
  CircuitStart start = CircuitStart::kIdentity;
  bool input_scales = true;  // whether each gate's input scale and shift are trained
  CircuitLoss loss = CircuitLoss::kSquared;
  int batch = 64;
  int iterations = 3000;
  double learning_rate = 0.03;
  bool decay = true;  // whether the rate falls to 0 along half a cosine
  int restarts = 0;   // further starts; the one with the least training loss is kept
  int shots = 0;      // measurements for each prediction; 0 gives the exact expectation

  void add_keys(Keys& keys);
};

// The `vqc` surrogate.
struct VqcOptions {
  std::vector<std::string> features;  // to choose from; none for the front's and paper 2's
  std::optional<int> qubits;          // how many to choose
  Sector sector = Sector::kExact;
  CircuitOptions circuit;

  void add_keys(Keys& keys);
};

}  // namespace dendrix
