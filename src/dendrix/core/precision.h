#pragma once

#include <string>
#include <vector>

namespace dendrix {

enum class Precision { kSingle, kDouble };
inline const std::vector<std::string> kPrecisionNames{"single", "double"};

}  // namespace dendrix
