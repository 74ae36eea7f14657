#pragma once

#include <memory>

#include "dendrix/core/keys.h"
#include "dendrix/surrogate/surrogate.h"
#include "dendrix/surrogate/trees/wedge.h"

namespace dendrix {

struct TreeOptions {
  Sector sector = Sector::kExact;
  bool search = false;  // choose the boosting settings by validation: see search.h

  void add_keys(Keys& keys);
};

// The papers' boosted trees on each cell's neighbourhood, with their feature selection.
std::unique_ptr<Surrogate> make_xgboost(const TreeOptions& options, const Problem& problem);

}  // namespace dendrix
