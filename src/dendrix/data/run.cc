#include "dendrix/data/run.h"

#include <fmt/format.h>

#include "dendrix/core/error.h"

namespace dendrix {

void Run::fail_unless_on(const Grid& grid) {
  if (fields.empty() || fields.begin()->second.grid() == grid) return;
  fail(fmt::format("its fields have the shape {}, and the study's grid is {}",
                   fields.begin()->second.grid().describe(), grid.describe()));
}

const Field& Run::field(const std::string& name, int step) const {
  const auto found = fields.find({name, step});
  if (found != fields.end()) return found->second;
  throw Error(fmt::format("the run at {} has no {} at step {}", point.describe(), name, step));
}

}  // namespace dendrix
