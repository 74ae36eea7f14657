#pragma once

#include <memory>

#include "dendrix/surrogate/surrogate.h"

namespace dendrix {

// The default model. It forecasts how large the crystal will be, moves the front that far, and
// learns how real fronts differ from that sketch. It needs no more than φ and the parameters.
std::unique_ptr<Surrogate> make_front(const Problem& problem);

}  // namespace dendrix
