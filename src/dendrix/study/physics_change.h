#pragma once

#include <optional>
#include <string>

#include "dendrix/core/value.h"

namespace dendrix {

// Compares two Settings::to_value(). Describes the first difference that makes runs of the one
// unfit for the other, such as "simulation.dx is 0.03 there and 0.02 here".
std::optional<std::string> physics_change(const Value& stored, const Value& wanted);

}  // namespace dendrix
