#include "dendrix/field/shape.h"
#include "dendrix/jobs/simulate_grid_check.internal.h"
#include "dendrix/surrogate/scores.h"

namespace dendrix {
namespace {

// The finer field is scored as the truth, and the other as a prediction of it.
Value compare(const SimulationPlan& plan, std::size_t run, const Field& phi, const Field& finer) {
  const Domain& domain = plan.options.domain;
  const RunScore score = score_run(finer, {phi, Field(phi.grid())}, domain.boundary);
  const Shape shape = measure_shape(phi, domain, plan.runs[run].traits.origin);
  const Shape finer_shape = measure_shape(finer, domain, plan.runs[run].traits.origin);
  Value table =
      Value::Table{{"refine", Value::List{plan.runs[run].refine, plan.finer_runs[run].refine}},
                   {"r2", pool({&score, 1}).r2},
                   {"overlap", score.overlap},
                   {"interface_distance", score.interface_distance}};
  for (const ShapeMeasure measure : {kSolidFraction, kTipPosition}) {
    table[kShapeMeasureNames[measure]] = Value::List{shape[measure], finer_shape[measure]};
  }
  return table;
}

}  // namespace

Value check_grid(const SimulationPlan& plan, int step, std::span<const Field> phi,
                 Progress& progress) {
  if (plan.options.noise > 0) {
    progress.note("the finer grid draws other noise, so side branches differ for that reason too");
  }
  Value::List tables(phi.size());
  SolverSink sink;
  sink.frame = [&](std::size_t run, Frame frame) {
    tables[run] = compare(plan, run, phi[run], to_single(std::move(frame.phi)));
  };
  solve_all("check grid", plan.options, plan.finer_runs, {&step, 1}, sink, progress);
  return tables;
}

}  // namespace dendrix
