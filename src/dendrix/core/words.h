#pragma once

#include <span>
#include <string>
#include <string_view>

namespace dendrix {

// The end of a message about a name that is not among `known`: suggests the nearest, if one is
// near, and lists them all.
std::string suggest_known(std::string_view name, std::span<const std::string> known);

}  // namespace dendrix
