#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

namespace dendrix {

// A node's indices along x, y and z.
using Node = std::array<int, 3>;

// How many nodes there are along each axis. x varies fastest, so arrays are [z, y, x].
struct Grid {
  int nx = 0;
  int ny = 0;
  int nz = 1;  // 1 in 2D

  int rank() const { return nz > 1 ? 3 : 2; }
  Node extents() const { return {nx, ny, nz}; }
  std::size_t cells() const { return static_cast<std::size_t>(nx) * ny * nz; }
  std::size_t index(int x, int y, int z = 0) const {
    return (static_cast<std::size_t>(z) * ny + y) * nx + x;
  }
  Node node(std::size_t index) const {
    return {static_cast<int>(index % nx), static_cast<int>(index / nx % ny),
            static_cast<int>(index / nx / ny)};
  }
  // Where a lone seed sits.
  Node centre() const { return {(nx - 1) / 2, (ny - 1) / 2, (nz - 1) / 2}; }
  std::string describe() const;  // "100×80"

  bool operator==(const Grid&) const = default;
};

enum class Boundary {
  kPeriodic,
  kNoFlux,   // the field mirrors about the edge nodes
  kUnknown,  // another solver's field: nothing is assumed beyond the edge
};
inline const std::vector<std::string> kBoundaryNames{"periodic", "no-flux", "unknown"};

// The node on an axis of `count` nodes that stands for `index`, which may lie any way outside.
inline int fold_index(int index, int count, Boundary boundary) {
  if (index >= 0 && index < count) return index;
  if (boundary == Boundary::kUnknown || count == 1) return index < 0 ? 0 : count - 1;
  const int period = boundary == Boundary::kPeriodic ? count : 2 * count - 2;
  const int wrapped = (index % period + period) % period;
  return wrapped < count ? wrapped : period - wrapped;
}

// The space that a field lives in.
struct Domain {
  Grid grid;
  Boundary boundary = Boundary::kUnknown;
  double dx = 1;  // between nodes, in the simulation's unit of length

  bool operator==(const Domain&) const = default;
};

}  // namespace dendrix
