#pragma once

#include <vector>

#include "dendrix/surrogate/neural/inputs.internal.h"
#include "dendrix/surrogate/neural/window.internal.h"

namespace dendrix::neural {

// One window, or two for a run that lacks the symmetry which every training run had.
std::vector<Window> unet_windows(const Domain& domain, const Survey& survey, const Run& run);

// What the U-Net sees of a run, as [channel, y, x] at half the window's resolution: where each
// pixel is, on the grid and in the crystal's own frame, then the snapshots and their fronts.
std::vector<float> unet_channels(const Problem& problem, const Survey& survey, const Run& run,
                                 const Window& window);
int unet_channel_count(const Problem& problem);

// What steers it: the parameters and the time.
std::vector<float> unet_conditions(const Problem& problem, const Point& point, int step);
int unet_condition_count(const Problem& problem);

// What it should give, as [2, y, x]: φ, and the signed distance to its interface.
std::vector<float> unet_truth(const Problem& problem, const Run& run, int step,
                              const Window& window);

}  // namespace dendrix::neural
