#pragma once

#include <string>

#include "dendrix/core/value.h"

namespace dendrix {

// What summarise_study() returned, for a person to read.
std::string describe_study(const Value& summary);

}  // namespace dendrix
