#pragma once

#include "dendrix/sampling/survey.internal.h"

namespace dendrix {

// How densely runs are wanted at each of `places`, in proportion: above 0 everywhere.
std::vector<double> estimate_demand(std::span<const Site> sites, std::span<const Unit> places);

}  // namespace dendrix
