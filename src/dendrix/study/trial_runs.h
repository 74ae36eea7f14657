#pragma once

#include <span>
#include <vector>

#include "dendrix/study/simulator.h"

namespace dendrix {

// Simulates points that no study keeps, such as those to predict. Another solver works in a
// temporary folder. Throws Error if a run fails, or is not on the problem's grid.
// `bookmarks` are one for each point, or none.
std::vector<Run> trial_runs(const Simulator& simulator, const Problem& problem,
                            std::span<const Point> points, std::span<const int> steps,
                            Progress& progress, std::span<Bookmark> bookmarks = {});

}  // namespace dendrix
