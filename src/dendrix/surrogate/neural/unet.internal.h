#pragma once

#include <memory>

#include "dendrix/surrogate/neural/network.internal.h"

namespace dendrix::neural {

// A small U-Net, steered by the parameters and the time, that predicts the signed distance to the
// interface. It gives φ at any step, with an estimate of its own error.
std::unique_ptr<Network> make_unet(const NetworkOptions& options, const Problem& problem);

}  // namespace dendrix::neural
