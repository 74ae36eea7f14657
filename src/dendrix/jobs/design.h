#pragma once

#include <optional>
#include <vector>

#include "dendrix/study/settings.h"

namespace dendrix {

// A space-filling design of the study's box: `count` points, by default sampling.initial.
std::vector<Point> design_points(const SettingsSource& source, std::optional<int> count,
                                 Progress& progress);

// The columns worth showing: the parameters that vary, or that are fixed away from their defaults.
std::vector<Point> without_defaults(const Settings& settings, std::vector<Point> points);

}  // namespace dendrix
