#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "dendrix/surrogate/circuit/sample_table.h"

namespace dendrix {

// The columns, best first, that together best explain targets in [0, 1]: forward selection in a
// logistic model of the arctangents that a circuit would encode. A constant column is never
// chosen, so there may be fewer than `count`.
std::vector<std::size_t> choose_features(const SampleTable& rows, std::span<const double> targets,
                                         std::size_t count);

}  // namespace dendrix
