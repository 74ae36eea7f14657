#pragma once

#include <memory>
#include <optional>
#include <string>

#include "dendrix/core/keys.h"
#include "dendrix/surrogate/surrogate.h"

namespace dendrix {

// The neural surrogates. They live in neural/, which loads, with LibTorch, when one is first made.
struct NetworkOptions {
  enum class Model { kCnn, kPretrainedCnn, kUnet };
  enum class Device { kCpu, kCuda };

  Model model = Model::kCnn;
  Device device = Device::kCpu;
  std::optional<int> epochs;  // by the number of runs, if not given
  std::optional<int>
      patience;  // epochs without a better held-out loss; a third of all if not given
  int batch = 5;
  double learning_rate = 2e-3;  // at its peak
  int folds = 3;
  std::optional<int> fold_epochs;  // as `epochs`, if not given

  double dropout = 0.1;  // cnn
  int passes = 100;      // cnn
  int width = 24;        // unet: channels at its finest level

  static NetworkOptions defaults(Model model);
  std::string name() const;   // as users write it
  void add_keys(Keys& keys);  // those that this model reads
  Value to_value() const;
};

// Throws InputError if the model cannot serve this problem, or this build has no LibTorch.
std::unique_ptr<Surrogate> make_network(const NetworkOptions& options, const Problem& problem);

// What the module exports. The caller owns the result.
extern "C" Surrogate* dendrix_new_network(const NetworkOptions& options, const Problem& problem);

}  // namespace dendrix
