#include <algorithm>
#include <cmath>

#include "dendrix/solver/model.internal.h"
#include "dendrix/solver/transfer.internal.h"

namespace dendrix {
namespace {

// Some coordinates of the box along one axis, each with a number that belongs to it.
template <class Number>
using AxisTable = std::vector<std::pair<int, Number>>;

// Calls `visit(offset, sum)` for each node whose three coordinates are in the tables, with the sum
// of their numbers.
template <class Number, class Visit>
void for_each_node(const std::array<AxisTable<Number>, 3>& tables, const Layout& layout,
                   const Visit& visit) {
  for (const auto& [z, of_z] : tables[2]) {
    for (const auto& [y, of_y] : tables[1]) {
      const std::size_t row = layout.offset(0, y, z);
      for (const auto& [x, of_x] : tables[0]) visit(row + x, of_x + of_y + of_z);
    }
  }
}

// For the box's nodes whose images are on the grid of every `stride`th node: their index on it.
std::array<AxisTable<std::size_t>, 3> image_indices(const Sector& sector, const AxisMap& map,
                                                    const Grid& grid, int stride) {
  const std::array<std::size_t, 3> steps{1, grid.index(0, 1), grid.index(0, 0, 1)};
  std::array<AxisTable<std::size_t>, 3> tables;
  for (int axis = 0; axis < 3; ++axis) {
    for (int local = 0; local < sector.box().extents()[map.axis[axis]]; ++local) {
      const int image = sector.image(map, axis, local);
      if (image % stride == 0)
        tables[map.axis[axis]].emplace_back(local, image / stride * steps[axis]);
    }
  }
  return tables;
}

// For the box's nodes within `reach` of the seed along every axis: their squared distance. Both are
// in fine cells.
std::array<AxisTable<double>, 3> squared_distances(const Seed& seed, const Domain& domain,
                                                   int refine, const Sector& sector, double reach) {
  std::array<AxisTable<double>, 3> tables;
  for (int axis = 0; axis < 3; ++axis) {
    double centre = domain.grid.centre()[axis] * refine;
    if (axis < std::ssize(seed.position)) centre = seed.position[axis] / domain.dx * refine;
    // Rounding must not spoil the symmetry of a seed that is on a node.
    if (std::abs(centre - std::round(centre)) < 1e-9 * refine) centre = std::round(centre);
    const int count = sector.grid().extents()[axis];
    const double span =
        std::min(reach, domain.boundary == Boundary::kPeriodic ? count / 2.0 : count);
    for (int at = std::ceil(centre - span); at <= centre + span; ++at) {
      if (const int local = sector.local_of(axis, at); local >= 0)
        tables[axis].emplace_back(local, (at - centre) * (at - centre));
    }
  }
  return tables;
}

template <class Scalar>
void fill_from_seeds(const SolverOptions& options, const SolverPlan& plan, const Sector& sector,
                     const State<Scalar>& state) {
  const Model& model = model_of(options.model);
  const Domain& domain = options.domain;
  const Equations equations = equations_of(options, plan.point);
  std::fill_n(state.phase, state.layout.size, -1);
  std::fill_n(state.temperature, state.layout.size, 0);
  for (const Seed& seed : options.seeds) {
    const auto profile = [&](double cells) -> Scalar {
      return model.seed_profile(cells * domain.dx / plan.refine, seed.radius, domain.dx, equations);
    };
    double reach = 1;
    while (reach < sector.grid().cells() && profile(reach) > -1) reach *= 1.5;
    for_each_node(squared_distances(seed, domain, plan.refine, sector, reach), state.layout,
                  [&](std::size_t at, double squared) {
                    state.phase[at] = std::max(state.phase[at], profile(std::sqrt(squared)));
                  });
  }
}

template <class Scalar>
void fill_from_field(const AnyField& any, const Sector& sector, const Layout& layout,
                     Scalar* values) {
  const auto indices = image_indices(sector, {}, sector.grid(), 1);
  const auto copy = [&](const auto& field) {
    for_each_node(indices, layout,
                  [&](std::size_t at, std::size_t cell) { values[at] = field[cell]; });
  };
  std::visit(copy, any);
}

}  // namespace

template <class Scalar>
void fill_start(const SolverOptions& options, const SolverPlan& plan, const Sector& sector,
                const State<Scalar>& state) {
  if (!plan.start) return fill_from_seeds(options, plan, sector, state);
  fill_from_field(plan.start->phase, sector, state.layout, state.phase);
  fill_from_field(plan.start->temperature, sector, state.layout, state.temperature);
}

template <class Scalar>
BasicField<Scalar> unfold(const Scalar* values, const Layout& layout, const Sector& sector,
                          const Grid& grid, int stride) {
  BasicField<Scalar> field(grid);
  for (const AxisMap& map : sector.group()) {
    for_each_node(image_indices(sector, map, grid, stride), layout,
                  [&](std::size_t at, std::size_t cell) { field[cell] = values[at]; });
  }
  return field;
}

template void fill_start(const SolverOptions&, const SolverPlan&, const Sector&,
                         const State<float>&);
template void fill_start(const SolverOptions&, const SolverPlan&, const Sector&,
                         const State<double>&);
template BasicField<float> unfold(const float*, const Layout&, const Sector&, const Grid&, int);
template BasicField<double> unfold(const double*, const Layout&, const Sector&, const Grid&, int);

}  // namespace dendrix
