#pragma once

#include <cstdint>
#include <vector>

#include "dendrix/surrogate/trees/forest.h"

namespace dendrix {

// The defaults are those of Garate-Perez et al. (arXiv 2603.00093), which leaves the shares open.
struct Boosting {
  int trees = 200;
  int depth = 5;
  double rate = 0.01;
  double row_share = 0.8;
  double tree_column_share = 0.8;
  double level_column_share = 1;
  double base = 0.5;  // what the trees add to. A slow rate leaves some of it in every prediction

  Value to_value() const;
};

struct Boosted {
  Forest forest;
  std::vector<double> gains;  // of all the splits on each feature
};

// Examples in XGBoost's hands. It bins them once, for every forest that is grown on them. It works
// on one thread, because its sums depend on how many it has: callers run folds side by side.
class Booster {
 public:
  explicit Booster(const Examples& examples);

  // Minimises the squared error.
  Boosted grow(const Boosting& settings, std::uint64_t seed, const Progress& progress);

 private:
  using Handle = std::unique_ptr<void, int (*)(void*)>;

  std::size_t features_;
  Handle matrix_;
};

}  // namespace dendrix
