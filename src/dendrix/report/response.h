#pragma once

#include <functional>
#include <span>

#include "dendrix/study/simulator.h"
#include "dendrix/surrogate/surrogate.h"

namespace dendrix {

// Takes the final field of points[index]. May be called from several threads at once, in any order.
using ResponseSink = std::function<void(std::size_t index, const Field& phi, const RunTraits&)>;

// Gives the final field at any points, and ticks its progress once for each.
using Response = std::function<void(std::span<const Point> points, const ResponseSink& sink)>;

// All arguments must outlive the results.
Response solver_response(const Settings& settings, Progress& progress);
// Of a surrogate that needs no snapshots.
Response surrogate_response(const Surrogate& surrogate, const Settings& settings,
                            Progress& progress);

}  // namespace dendrix
