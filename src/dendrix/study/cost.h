#pragma once

#include <span>
#include <string>

#include "dendrix/study/ledger.h"
#include "dendrix/study/settings.h"

namespace dendrix {

// For each stage, its time, "joules", "co2_grams" and "energy": "measured" if counters saw all of
// it, and otherwise "estimated".
Value price_stages(std::span<const StageCost> ledger, const CostOptions& options);

// The same for all stages together, with "break_even": after how many predictions the surrogate has
// saved the energy that the study took; "never"; or null if the ledger cannot tell.
Value price_study(std::span<const StageCost> ledger, const Settings& settings);

// A sentence on the break-even of what price_study() returned.
std::string describe_break_even(const Value& cost);

}  // namespace dendrix
