#pragma once

#include <memory>

#include "dendrix/surrogate/surrogate.h"

namespace dendrix {

// The baseline: nothing changes after the last snapshot. With no snapshot, nothing grows at all.
Prediction persist(const Problem& problem, const Run& run);

std::unique_ptr<Surrogate> make_persistence(const Problem& problem);

}  // namespace dendrix
