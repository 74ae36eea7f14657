#include "dendrix/data/run.h"

#include <fmt/format.h>

#include "dendrix/core/error.h"

namespace dendrix {

void Run::fail_unless_on(const Grid& grid) {
  for (const auto& [key, field] : fields) {
    if (field.grid() == grid) continue;
    fail(fmt::format("its fields have the shape {}, and the study's grid is {}",
                     field.grid().describe(), grid.describe()));
    return;
  }
}

const Field& Run::field(const std::string& name, int step) const {
  const auto found = fields.find({name, step});
  if (found != fields.end()) return found->second;
  throw Error(fmt::format("the run at {} has no {} at step {}", point.describe(), name, step));
}

}  // namespace dendrix
