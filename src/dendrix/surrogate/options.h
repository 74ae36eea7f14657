#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "dendrix/core/value.h"
#include "dendrix/surrogate/circuit/options.h"
#include "dendrix/surrogate/networks.h"
#include "dendrix/surrogate/surrogate.h"
#include "dendrix/surrogate/trees/xgboost.h"

namespace dendrix {

// The [surrogate] table. It holds the options of every family of models, and reads those of the
// chosen one.
struct SurrogateOptions {
  std::string model = "front";
  std::optional<std::vector<int>> snapshots;  // the study chooses them if none are given
  std::vector<std::string> ignored;           // keys that were given, and belong to other models
  TreeOptions trees;
  NetworkOptions network;
  VqcOptions vqc;

  // Throws InputError.
  static SurrogateOptions from_value(const Value& table);
  Value to_value() const;
};

// An unfitted model. Throws InputError if it cannot serve this problem, or this build lacks it: a
// study calls this before it simulates anything.
std::unique_ptr<Surrogate> make_surrogate(const SurrogateOptions& options, const Problem& problem);

}  // namespace dendrix
