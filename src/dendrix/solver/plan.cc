#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "dendrix/core/memory.h"
#include "dendrix/core/words.h"
#include "dendrix/solver/exact_symmetry.internal.h"
#include "dendrix/solver/model.internal.h"
#include "dendrix/solver/solver.h"
#include "dendrix/solver/stepper.internal.h"

namespace dendrix {
namespace {

constexpr int kMaxSubsteps = 100'000;
constexpr double kMaxFineCells = 0x1p30;  // so that 32 bits index the padded arrays

Point complete_point(const Model& model, const Point& given) {
  std::vector<std::string> names;
  Point point;
  for (const auto& [name, default_value, bounds, whole] : model.parameters) {
    const double value = given.find(name).value_or(default_value);
    point.set(name, whole ? read_whole(name, value, bounds.min, bounds.max)
                          : read_number(name, value, bounds));
    names.push_back(name);
  }
  for (const auto& [name, value] : given) {
    if (point.find(name)) continue;
    throw InputError(
        fmt::format("unknown parameter {:.200}. {}", name, suggest_known(name, names)));
  }
  return point;
}

// Not an int, as it may be huge.
double resolving_refinement(const SolverOptions& options, const Point& point) {
  const Model& model = model_of(options.model);
  const double coarsest = model.coarsest_spacing * point.at(model.width_name);
  return std::max(std::ceil(options.domain.dx / coarsest * (1 - 1e-12)), 1.0);
}

void check_size(const SolverOptions& options, int refine) {
  const Grid fine = refined_grid(options.domain, refine);
  const double cells = 1.0 * fine.nx * fine.ny * fine.nz;
  const std::string what =
      fmt::format("simulation.grid = {} at refine = {}", options.domain.grid.describe(), refine);
  // Rows are padded with ghost cells and to whole vectors, which counts on a narrow grid.
  constexpr double kRowPadding = 16;
  require_memory(host_bytes(cells * (1 + kRowPadding / fine.nx), options.precision), what);
  if (cells > kMaxFineCells) {
    throw InputError(
        fmt::format("{} has {:.3g} cells, and the limit is {:.3g}", what, cells, kMaxFineCells));
  }
}

int substeps_for(const SolverOptions& options, const Equations& equations, int refine) {
  const double substeps = stable_substeps(equations, options.domain.grid.rank(),
                                          options.domain.dx / refine, options.dt);
  if (!(substeps <= kMaxSubsteps)) {
    throw InputError(fmt::format(
        "simulation.dt = {}: with these parameters and this dx, each step needs {:.3g} substeps to "
        "be stable, and the limit is {}",
        options.dt, substeps, kMaxSubsteps));
  }
  return static_cast<int>(substeps);
}

// A sharp seed that covers no node would leave a field of liquid, without a word.
void check_seeds(const SolverOptions& options, const Equations& equations, int refine) {
  const double dx = options.domain.dx;
  for (std::size_t i = 0; i < options.seeds.size(); ++i) {
    const Seed& seed = options.seeds[i];
    double gap = 0;
    for (const double at : seed.position) gap = std::hypot(gap, std::remainder(at, dx / refine));
    if (model_of(options.model).seed_profile(gap, seed.radius, dx, equations) > 0) continue;
    refuse(fmt::format("simulation.seeds[{}].radius", i), seed.radius,
           fmt::format("above {:.3g}, to reach the nearest node", gap));
  }
}

// Whether a seed of the default radius leaves liquid a node that it covers at the default dx.
bool has_shrunken_seed(const SolverOptions& options, const Equations& equations) {
  const Model& model = model_of(options.model);
  const auto is_solid = [&](double dx) {
    return model.seed_profile(2 * model.dx, 0, dx, equations) > 0;
  };
  return is_solid(model.dx) && !is_solid(options.domain.dx) &&
         std::ranges::count(options.seeds, 0, &Seed::radius) > 0;
}

std::vector<std::string> notes_on(const SolverOptions& options, const SolverPlan& plan) {
  const Model& model = model_of(options.model);
  const double j = plan.point.at("j");
  std::vector<std::string> notes;
  if (plan.refine < resolving_refinement(options, plan.point)) {
    notes.push_back(
        fmt::format("the spacing dx/refine is above {} times {}, so the grid shapes the crystal; "
                    "simulation.refine = \"auto\" resolves the interface",
                    model.coarsest_spacing, model.width_name));
  }
  if (has_shrunken_seed(options, equations_of(options, plan.point))) {
    notes.emplace_back(kShrunkenSeedNote);
  }
  if (plan.point.at("delta") * (j * j - 1) > 1) {
    notes.emplace_back(
        "where delta is above 1/(j² − 1) the interface has corners, whose shape depends on the "
        "grid");
  }
  if (options.domain.grid.rank() == 3 &&
      plan.point.at("theta0") != complete_point(model, {}).at("theta0") &&
      plan.point.at("theta0") != 0) {
    notes.emplace_back("theta0 has no effect in 3D, where the crystal's axes are the grid's");
  }
  return notes;
}

}  // namespace

int refinement_for(const SolverOptions& options, const Point& lowest) {
  if (options.refine > 0) return options.refine;
  const Model& model = model_of(options.model);
  const Point point = complete_point(model, lowest);
  const double refine = resolving_refinement(options, point);
  if (refine > kMaxRefine) {
    throw InputError(fmt::format(
        "{} = {}: at simulation.dx = {} this needs refine = {:.3g}, and the limit is {}",
        model.width_name, point.at(model.width_name), options.domain.dx, refine, kMaxRefine));
  }
  return static_cast<int>(refine);
}

SolverPlan plan_solution(const SolverOptions& options, const Point& point) {
  const Model& model = model_of(options.model);
  const int rank = options.domain.grid.rank();
  SolverPlan plan;
  plan.point = complete_point(model, point);
  const Equations equations = equations_of(options, plan.point);
  if (rank == 3 && equations.folds != 4) {
    refuse("j", equations.folds, "4 in 3D, where the anisotropy is cubic");
  }
  plan.refine = refinement_for(options, plan.point);
  check_size(options, plan.refine);
  check_seeds(options, equations, plan.refine);
  plan.substeps = substeps_for(options, equations, plan.refine);
  plan.notes = notes_on(options, plan);

  plan.traits.origin = lone_seed_node(options);
  if (plan.traits.origin) {
    plan.traits.symmetry = exact_symmetry(options, equations, *plan.traits.origin);
  }
  plan.traits.folds = equations.folds;
  plan.traits.orientation = rank == 2 ? equations.orientation : 0;
  plan.traits.groups = model.growth_groups(plan.point);
  check_device(options, plan);
  return plan;
}

}  // namespace dendrix
