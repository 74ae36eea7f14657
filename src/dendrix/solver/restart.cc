// Plans that start from given fields, not from seeds.

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "dendrix/solver/exact_symmetry.internal.h"
#include "dendrix/solver/model.internal.h"
#include "dendrix/solver/solver.h"
#include "dendrix/solver/stepper.internal.h"

namespace dendrix {
namespace {

void check_field(const AnyField& any, std::string_view name, const Grid& grid, Bounds bounds) {
  const auto check = [&](const auto& field) {
    if (field.grid() != grid) {
      throw InputError(fmt::format("{} is {}, but simulation.grid needs {}", name,
                                   field.grid().describe(), grid.describe()));
    }
    const auto bad = std::ranges::find_if_not(field, [&](double v) { return bounds.contains(v); });
    if (bad == field.end()) return;
    const Node node = grid.node(bad - field.begin());
    throw InputError(fmt::format("{} is {} at node ({}): must be {}", name, *bad,
                                 fmt::join(std::span(node).first(grid.rank()), ", "),
                                 bounds.describe()));
  };
  std::visit(check, any);
}

// Linear, along one axis.
template <class Real>
BasicField<Real> stretched(const BasicField<Real>& coarse, int axis, const Grid& fine_grid,
                           Boundary boundary, int refine) {
  Node extents = coarse.grid().extents();
  const int count = std::exchange(extents[axis], fine_grid.extents()[axis]);
  BasicField<Real> fine({extents[0], extents[1], extents[2]});
  for (std::size_t cell = 0; cell < fine.size(); ++cell) {
    Node node = fine.grid().node(cell);
    const Real share = Real(node[axis] % refine) / refine;
    node[axis] /= refine;
    const Real before = coarse(node[0], node[1], node[2]);
    node[axis] = fold_index(node[axis] + 1, count, boundary);
    fine[cell] = before + share * (coarse(node[0], node[1], node[2]) - before);
  }
  return fine;
}

void refine_field(AnyField& any, const Domain& domain, int refine) {
  const Grid fine_grid = refined_grid(domain, refine);
  for (int axis = 0; refine > 1 && axis < domain.grid.rank(); ++axis) {
    std::visit(
        [&](auto& field) { field = stretched(field, axis, fine_grid, domain.boundary, refine); },
        any);
  }
}

void rescale(AnyField& any, double factor, double shift) {
  std::visit(
      [&]<class Real>(BasicField<Real>& field) {
        for (Real& value : field) value = Real(factor) * value + Real(shift);
      },
      any);
}

void start_from(std::shared_ptr<const Checkpoint> checkpoint, SolverPlan& plan) {
  keep_symmetry_of(*checkpoint, plan.traits.symmetry);
  plan.start = std::move(checkpoint);
  std::erase(plan.notes, kShrunkenSeedNote);
}

}  // namespace

SolverPlan plan_restart(const SolverOptions& options, const Point& point,
                        std::shared_ptr<const Checkpoint> checkpoint) {
  SolverOptions resumed = options;
  if (resumed.refine == 0) resumed.refine = checkpoint->refine;
  const Value now = resumed.to_value();
  Value then = checkpoint->options.to_value();
  then["refine"] = read_whole("the checkpoint's refine", checkpoint->refine, 1, kMaxRefine);
  for (const char* key : {"model", "grid", "boundary", "dx", "dt", "refine"}) {
    if (now.at(key) == then.at(key)) continue;
    refuse(fmt::format("simulation.{}", key), now.at(key),
           fmt::format("{}, as in the checkpoint", to_inline_toml(then.at(key))));
  }
  read_whole("the checkpoint's step", checkpoint->step, 0, kMaxSteps);
  SolverPlan plan = plan_solution(resumed, point);
  const Grid fine = refined_grid(options.domain, plan.refine);
  check_field(checkpoint->phase, "the checkpoint's phase", fine,
              {.min = -kLargestSoundPhase, .max = kLargestSoundPhase});
  check_field(checkpoint->temperature, "the checkpoint's temperature", fine, {});
  start_from(std::move(checkpoint), plan);
  return plan;
}

SolverPlan plan_from_fields(const SolverOptions& options, const Point& point, AnyField phi,
                            std::optional<AnyField> temperature) {
  SolverPlan plan = plan_solution(options, point);
  const Domain& domain = options.domain;
  const double ambient = equations_of(options, plan.point).ambient;
  if (!temperature) {
    temperature = options.precision == Precision::kSingle
                      ? AnyField(BasicField<float>(domain.grid, ambient))
                      : AnyField(BasicField<double>(domain.grid, ambient));
  }
  // 0 is liquid and 1 solid; a solver's own fields stray a little beyond.
  check_field(phi, "the initial phi", domain.grid, {.min = -0.25, .max = 1.25});
  check_field(*temperature, "the initial temperature", domain.grid, {.min = -1e6, .max = 1e6});
  rescale(phi, 2, -1);
  rescale(*temperature, 1, -ambient);
  refine_field(phi, domain, plan.refine);
  refine_field(*temperature, domain, plan.refine);
  start_from(std::make_shared<Checkpoint>(options, plan.point, plan.refine, 0, std::move(phi),
                                          std::move(*temperature)),
             plan);
  plan.traits.origin.reset();
  return plan;
}

}  // namespace dendrix
