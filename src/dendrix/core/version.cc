#include "dendrix/core/version.h"

namespace dendrix {

std::string_view version() { return DENDRIX_VERSION; }

}  // namespace dendrix
