#pragma once

#include <string>

#include "dendrix/core/error.h"

namespace dendrix {

// For load(): throws unless the arrays read under `name` are consistent.
inline void require_saved(bool consistent, const std::string& name) {
  if (!consistent) throw Error("the saved model's " + name + " does not fit this study");
}

}  // namespace dendrix
