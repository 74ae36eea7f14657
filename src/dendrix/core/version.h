#pragma once

#include <string_view>

namespace dendrix {

std::string_view version();

}  // namespace dendrix
