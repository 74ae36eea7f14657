#pragma once

#include <vector>

#include "dendrix/study/scoring.h"

namespace dendrix {

// Up to `count` training points that the study does not have; fewer only if its box has no more.
// The first are its design. Later ones come from its sampler, guided by `held_out`, which may be
// empty.
std::vector<Point> next_points(const Study& study, const Scoring& held_out, int count,
                               Progress& progress);

// The test points that the study still lacks. They come from the whole box, whatever was trained
// on.
std::vector<Point> next_test_points(const Study& study);

}  // namespace dendrix
