#include "dendrix/field/grid.h"

#include <fmt/format.h>

namespace dendrix {

std::string Grid::describe() const {
  return rank() == 3 ? fmt::format("{}×{}×{}", nx, ny, nz) : fmt::format("{}×{}", nx, ny);
}

}  // namespace dendrix
