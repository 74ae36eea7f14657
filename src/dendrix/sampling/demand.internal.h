#pragma once

#include <functional>

#include "dendrix/sampling/survey.internal.h"

namespace dendrix {

// How densely runs are wanted at a place, beside other places: always above 0.
using Demand = std::function<double(const Unit&)>;

// Even, if the sites tell nothing.
Demand estimate_demand(std::span<const Site> sites);

}  // namespace dendrix
