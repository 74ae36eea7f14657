#pragma once

#include <functional>
#include <span>

#include "dendrix/study/study.h"

namespace dendrix {

// Gives `run` the fields of one of the points, or throws InputError. Several threads may call it.
using RunReader = std::function<void(std::size_t index, Run& run)>;

struct IntakeCounts {
  int imported = 0;
  int known = 0;    // finished before, or given twice
  int skipped = 0;  // recorded as failed
};

// Adds runs that were made elsewhere, with only a few in memory at a time, and saves the study.
// `open_reader` is told the grid that runs must have, which is empty until the first good one. A
// run that cannot be read is recorded as failed if `skip_bad`; otherwise nothing is added.
IntakeCounts take_in(Study& study, std::span<const Point> points,
                     const std::function<RunReader(const Grid&)>& open_reader, bool skip_bad,
                     Progress& progress);

}  // namespace dendrix
