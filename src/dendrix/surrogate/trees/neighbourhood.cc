#include "dendrix/surrogate/trees/neighbourhood.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace dendrix {
namespace {

constexpr int kReach = 2;

std::vector<Node> offsets(int rank) {
  const int depth = rank == 3 ? kReach : 0;
  std::vector<Node> all;
  for (int z = -depth; z <= depth; ++z) {
    for (int y = -kReach; y <= kReach; ++y) {
      for (int x = -kReach; x <= kReach; ++x) {
        if (rank == 2 || x * x + y * y + z * z <= kReach * kReach) all.push_back({x, y, z});
      }
    }
  }
  return all;
}

auto shifted(const Field& field, Node offset, Boundary boundary) {
  return [&field, offset, boundary](const Cell& cell) {
    const Grid& grid = field.grid();
    return field(fold_index(cell.node[0] + offset[0], grid.nx, boundary),
                 fold_index(cell.node[1] + offset[1], grid.ny, boundary),
                 fold_index(cell.node[2] + offset[2], grid.nz, boundary));
  };
}

}  // namespace

std::vector<CellFeature> neighbourhood_features(const Problem& problem, const Run& run) {
  const int rank = problem.domain.grid.rank();
  std::vector<CellFeature> features;
  for (const int step : problem.snapshots) {
    for (const std::string& name : problem.fields) {
      for (const Node& offset : offsets(rank)) {
        features.push_back(
            {fmt::format("{}@{}[{:+}]", name, step, fmt::join(std::span(offset).first(rank), ",")),
             shifted(run.field(name, step), offset, problem.domain.boundary)});
      }
    }
  }
  for (int axis = 0; problem.snapshots.empty() && axis < rank; ++axis) {
    features.push_back({{"xyz"[axis]}, [axis](const Cell& cell) { return cell.node[axis]; }});
  }
  // In the unit cube, because a parameter's own values may not survive single precision.
  const std::vector<double> unit = problem.space.to_unit(run.point);
  for (std::size_t axis = 0; axis < unit.size(); ++axis) {
    features.push_back(
        {problem.space.axis(axis).name, [value = unit[axis]](const Cell&) { return value; }});
  }
  return features;
}

}  // namespace dendrix
