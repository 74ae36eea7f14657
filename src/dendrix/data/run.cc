#include "dendrix/data/run.h"

#include <fmt/format.h>

#include "dendrix/core/error.h"

namespace dendrix {

const Field& Run::field(const std::string& name, int step) const {
  const auto found = fields.find({name, step});
  if (found != fields.end()) return found->second;
  throw Error(fmt::format("the run at {} has no {} at step {}", point.describe(), name, step));
}

}  // namespace dendrix
