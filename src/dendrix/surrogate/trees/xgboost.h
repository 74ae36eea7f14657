#pragma once

#include <memory>

#include "dendrix/core/keys.h"
#include "dendrix/surrogate/surrogate.h"

namespace dendrix {

struct TreeOptions {
  enum class Sector {
    kExact,  // only the symmetries that the grid really has
    kPaper,  // a wedge of 360°/j: see wedge.h
  };
  Sector sector = Sector::kExact;
  bool search = false;  // choose the boosting settings by validation: see search.h

  void add_keys(Keys& keys);
};

// The papers' boosted trees on each cell's neighbourhood, with their feature selection.
std::unique_ptr<Surrogate> make_xgboost(const TreeOptions& options, const Problem& problem);

}  // namespace dendrix
