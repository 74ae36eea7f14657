#pragma once

#include <functional>

#include "dendrix/sampling/survey.internal.h"

namespace dendrix {

// How densely runs are wanted at each of some places, beside other places: always above 0.
using Demand = std::function<std::vector<double>(std::span<const Unit>)>;

// Even, if the sites tell nothing.
Demand estimate_demand(std::span<const Site> sites);

}  // namespace dendrix
