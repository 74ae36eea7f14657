#pragma once

#include <functional>
#include <span>
#include <string>

#include "dendrix/surrogate/networks.h"
#include "dendrix/surrogate/neural/weights.internal.h"

namespace dendrix::neural {

using Examples = std::span<const std::size_t>;

// What training minimises. There is one example for each run.
struct Objective {
  std::string name;
  std::size_t examples = 0;
  std::size_t shard = 1;  // how many examples of a batch one thread takes at a time
  // Epochs, unless the user says, are this over √examples: more runs earn more steps, but slowly.
  double effort = 0;
  // The mean over some examples. `noise` draws dropout and the like; it is null for held-out ones.
  std::function<Tensor(const Weights&, Examples, Random* noise)> loss;
};

struct Trained {
  Weights weights;  // of the best epoch
  Value history;    // a few facts for the user
};

// Holds out every tenth example to stop early. Goes on from a checkpoint of the same training, with
// the same result as if it had never stopped; `data` is text that differs if the examples do.
// Throws Error if the loss stops being finite. Call it inside a TorchScope.
Trained train(const Weights& start, const Objective& objective, const NetworkOptions& options,
              const Training& training, std::string_view data);

}  // namespace dendrix::neural
