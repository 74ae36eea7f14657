#include <algorithm>
#include <cmath>

#include "dendrix/core/memory.h"
#include "dendrix/io/table.h"
#include "dendrix/jobs/simulate_shapes.internal.h"

namespace dendrix {

ShapeHistory::ShapeHistory(const SimulationPlan& plan) : plan_(plan) {
  constexpr double kBytesARow = 400;  // as numbers, columns and text
  const std::size_t rows = plan.runs.size() * plan.measured_steps.size();
  require_memory(kBytesARow * rows, "measuring the shapes of so many points and steps");
  shapes_.resize(rows);
  fine_radii_.resize(rows);
}

void ShapeHistory::measure(std::size_t run, std::size_t sample, const Field& phi) {
  shapes_[run * plan_.measured_steps.size() + sample] =
      measure_shape(phi, plan_.options.domain, plan_.runs[run].traits.origin);
}

bool ShapeHistory::needs_fine_states() const {
  return !shapes_.empty() && std::ranges::max(plan_.runs, {}, &SolverPlan::refine).refine > 1;
}

void ShapeHistory::measure_tip(std::size_t run, std::size_t sample, Checkpoint state) {
  if (state.refine == 1) return;
  Field phi = to_single(std::move(state.phase));
  for (float& value : phi) value = (value + 1) / 2;
  const Domain& domain = plan_.options.domain;
  std::optional<Node> origin = plan_.runs[run].traits.origin;
  for (int axis = 0; origin && axis < 3; ++axis) (*origin)[axis] *= state.refine;
  fine_radii_[run * plan_.measured_steps.size() + sample] = measure_shape(
      phi, {phi.grid(), domain.boundary, domain.dx / state.refine}, origin)[kTipRadius];
}

std::vector<NamedArray> ShapeHistory::columns() const {
  const std::vector<int>& steps = plan_.measured_steps;
  if (steps.empty()) return {};
  std::vector<NamedArray> columns;
  const auto add = [&](std::string_view name, auto value_in_row) {
    std::vector<decltype(value_in_row(0))> values(shapes_.size());
    for (std::size_t row = 0; row < values.size(); ++row) values[row] = value_in_row(row);
    columns.push_back({std::string(name), {values.size()}, values});
    return values;
  };
  add("point", [&](std::size_t row) { return static_cast<int>(row / steps.size()); });
  add("step", [&](std::size_t row) { return steps[row % steps.size()]; });
  const std::vector<double> times =
      add("time", [&](std::size_t row) { return steps[row % steps.size()] * plan_.options.dt; });
  for (std::size_t measure = 0; measure < kShapeMeasureNames.size(); ++measure) {
    const std::vector<double> values = add(kShapeMeasureNames[measure], [&](std::size_t row) {
      const double value = shapes_[row][measure];
      return measure == kTipRadius ? fine_radii_[row].value_or(value) : value;
    });
    if (measure != kTipPosition) continue;
    std::vector<double> speeds;
    for (std::size_t row = 0; row < values.size(); row += steps.size()) {
      std::ranges::copy(tip_speeds({&times[row], steps.size()}, {&values[row], steps.size()}),
                        std::back_inserter(speeds));
    }
    add("tip_speed", [&](std::size_t row) { return steps.size() > 1 ? speeds[row] : NAN; });
  }
  return columns;
}

std::string columns_to_csv(std::span<const NamedArray> columns) {
  CsvWriter csv;
  for (const NamedArray& column : columns) csv.add(column.name);
  csv.end_row();
  for (std::size_t row = 0; row < columns.front().shape.front(); ++row) {
    for (const NamedArray& column : columns) {
      std::visit([&](const auto& values) { csv.add(values[row]); }, column.values);
    }
    csv.end_row();
  }
  return csv.text();
}

}  // namespace dendrix
