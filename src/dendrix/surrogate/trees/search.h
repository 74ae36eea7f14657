#pragma once

#include <vector>

#include "dendrix/surrogate/trees/boosting.h"

namespace dendrix {

// The settings with the least squared error in five-fold validation, of the 144 that Garate-Perez
// et al. try (J. Supercomputing 81, 656, §4.3.1). `runs` holds the examples of two runs or more,
// and no run is split between folds.
Boosting search_settings(const std::vector<Examples>& runs, const Training& training);

}  // namespace dendrix
