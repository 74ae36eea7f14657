#include <cmath>
#include <numbers>

#include "dendrix/solver/exact_symmetry.internal.h"
#include "dendrix/solver/sector.internal.h"

namespace dendrix {
namespace {

// Whether the map takes the grid, with its walls, onto itself.
bool fits(const AxisMap& map, const Domain& domain, const Node& centre) {
  const Node extents = domain.grid.extents();
  for (int axis = 0; axis < 3; ++axis) {
    if (extents[map.axis[axis]] != extents[axis]) return false;
    const bool moves = map.axis[axis] != axis || map.sign[axis] < 0;
    if (moves && domain.boundary == Boundary::kNoFlux && 2 * centre[axis] != extents[axis] - 1) {
      return false;
    }
  }
  return true;
}

std::vector<AxisMap> symmetries_of_anisotropy(const Equations& equations, int rank) {
  if (rank == 3) return {mirror_of(0), mirror_of(1), mirror_of(2)};
  const bool isotropic = equations.delta == 0;
  const auto is_mirror_line = [&](double angle) {
    return isotropic ||
           std::abs(std::sin(equations.folds * (equations.orientation - angle))) < 1e-13;
  };
  std::vector<AxisMap> maps;
  if (isotropic || equations.folds % 4 == 0) maps.push_back(kQuarterTurn);
  if (isotropic || equations.folds % 2 == 0) maps.push_back(kHalfTurn);
  if (is_mirror_line(std::numbers::pi / 2)) maps.push_back(mirror_of(0));
  if (is_mirror_line(0)) maps.push_back(mirror_of(1));
  return maps;
}

template <class Real>
bool is_unchanged(const BasicField<Real>& field, Boundary boundary, const AxisMap& map,
                  const Node& centre) {
  const Grid& grid = field.grid();
  for (int z = 0; z < grid.nz; ++z) {
    for (int y = 0; y < grid.ny; ++y) {
      for (int x = 0; x < grid.nx; ++x) {
        Node image = map({x - centre[0], y - centre[1], z - centre[2]});
        for (int axis = 0; axis < 3; ++axis) {
          image[axis] = fold_index(centre[axis] + image[axis], grid.extents()[axis], boundary);
        }
        if (field(x, y, z) != field(image[0], image[1], image[2])) return false;
      }
    }
  }
  return true;
}

}  // namespace

std::optional<Node> lone_seed_node(const SolverOptions& options) {
  if (options.seeds.size() != 1) return {};
  const std::vector<double>& position = options.seeds[0].position;
  Node node = options.domain.grid.centre();
  for (std::size_t axis = 0; axis < position.size(); ++axis) {
    const double cells = position[axis] / options.domain.dx;
    node[axis] = std::lround(cells);
    if (std::abs(cells - node[axis]) > 1e-9) return {};
  }
  return node;
}

Symmetry exact_symmetry(const SolverOptions& options, const Equations& equations,
                        const Node& centre) {
  if (options.noise > 0) return {centre, {}};
  std::vector<AxisMap> maps = symmetries_of_anisotropy(equations, options.domain.grid.rank());
  std::erase_if(maps, [&](const AxisMap& map) { return !fits(map, options.domain, centre); });
  return {centre, maps};
}

Symmetry refined_symmetry(Symmetry symmetry, int refine) {
  for (int& coordinate : symmetry.centre) coordinate *= refine;
  return symmetry;
}

void keep_symmetry_of(const Checkpoint& checkpoint, Symmetry& symmetry) {
  const Node centre = refined_symmetry(symmetry, checkpoint.refine).centre;
  std::erase_if(symmetry.generators, [&](const AxisMap& map) {
    const auto unchanged = [&](const auto& field) {
      return is_unchanged(field, checkpoint.options.domain.boundary, map, centre);
    };
    return !std::visit(unchanged, checkpoint.phase) ||
           !std::visit(unchanged, checkpoint.temperature);
  });
}

}  // namespace dendrix
