#include "dendrix/jobs/simulate.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "dendrix/core/memory.h"
#include "dendrix/io/checkpoint.h"
#include "dendrix/io/table.h"
#include "dendrix/jobs/simulate_grid_check.internal.h"
#include "dendrix/jobs/simulate_shapes.internal.h"
#include "dendrix/study/settings.h"

namespace dendrix {
namespace {

FieldSet fields_of(const SimulateJob& job, const SimulationPlan& plan) {
  const SolverOptions& options = plan.options;
  FieldSet set{
      .names = {"phi", "temperature"},
      .domain = options.domain,
      .double_precision = options.precision == Precision::kDouble,
      .points = {},
      .has_point_axis = job.points.is_given(),
      .steps = plan.saved_steps,
      .dt = options.dt,
      .settings = Value::Table{{"seed", options.seed}, {"simulation", options.to_value()}}};
  for (const SolverPlan& run : plan.runs) set.points.push_back(run.point);
  if (!set.has_point_axis) set.settings["parameters"] = set.points.front().to_value();
  return set;
}

std::vector<NamedArray> extras_of(const SimulationPlan& plan, bool has_point_axis) {
  const ArrayShape shape = has_point_axis ? ArrayShape{plan.runs.size()} : ArrayShape{};
  std::vector<int> substeps;
  std::vector<int> refine;
  for (const SolverPlan& run : plan.runs) {
    substeps.push_back(run.substeps);
    refine.push_back(run.refine);
  }
  return {{"substeps", shape, substeps}, {"refine", shape, refine}};
}

// The files to be written. Refuses one that would replace another, or a file that is read.
std::vector<Path> checked_outputs(const SimulateJob& job, const FieldWriter* writer) {
  std::vector<Path> outputs = writer != nullptr ? writer->paths() : std::vector<Path>{};
  std::map<Path, std::string_view> uses;
  const auto claim = [&](const Path& path, std::string_view use) {
    if (path.empty()) return;
    std::error_code unresolved;  // as a pipe is
    const Path real =
        std::filesystem::weakly_canonical(std::filesystem::absolute(path), unresolved);
    if (const auto [other, is_new] = uses.emplace(real, use); !is_new && !unresolved) {
      throw InputError(
          fmt::format("{} is both the {} and the {}", path.string(), other->second, use));
    }
  };
  claim(job.settings.file, "study");
  claim(job.points.table, "points table");
  if (job.restart != job.checkpoint) claim(job.restart, "restart file");
  for (const Path& path : outputs) claim(path, "output");
  claim(job.shapes_file, "shapes table");
  claim(job.checkpoint, "checkpoint");
  check_table_path(job.shapes_file);
  for (const Path& path : {job.shapes_file, job.checkpoint}) {
    if (path.empty()) continue;
    check_writable(path);
    outputs.push_back(path);
  }
  return outputs;
}

std::optional<std::size_t> place_of(int step, const std::vector<int>& steps) {
  const auto found = std::ranges::lower_bound(steps, step);
  if (found == steps.end() || *found != step) return std::nullopt;
  return found - steps.begin();
}

// Solves the plan's runs. Returns φ of each at the last saved step if the grid check needs it.
std::vector<Field> solve_runs(const SimulationPlan& plan, FieldWriter* writer, ShapeHistory& shapes,
                              const Path& checkpoint, Progress& progress) {
  std::vector<Field> last_phi(plan.finer_runs.size());
  require_memory(
      static_cast<double>(last_phi.size()) * plan.options.domain.grid.cells() * sizeof(float),
      "check-grid on so many points");
  SolverSink sink;
  sink.frame = [&](std::size_t run, Frame frame) {
    std::array fields{std::move(frame.phi), std::move(frame.temperature)};
    const std::optional<std::size_t> snapshot = place_of(frame.step, plan.saved_steps);
    if (snapshot && writer != nullptr) writer->write(run, *snapshot, fields);
    const std::optional<std::size_t> sample = place_of(frame.step, plan.measured_steps);
    const bool is_kept = !last_phi.empty() && frame.step == plan.saved_steps.back();
    if (!sample && !is_kept) return;
    Field phi = to_single(std::move(fields.front()));
    if (sample) shapes.measure(run, *sample, phi);
    if (is_kept) last_phi[run] = std::move(phi);
  };
  std::vector<int> steps = merge_steps({plan.saved_steps, plan.measured_steps});
  if (!checkpoint.empty()) steps = merge_steps({steps, {plan.checkpoint_steps.back()}});
  sink.checkpoint_steps = plan.checkpoint_steps;
  if (shapes.needs_fine_states()) {
    sink.checkpoint_steps = merge_steps({plan.checkpoint_steps, plan.measured_steps});
  }
  if (!sink.checkpoint_steps.empty()) {
    sink.checkpoint = [&](std::size_t run, Checkpoint state) {
      if (place_of(state.step, plan.checkpoint_steps)) write_checkpoint(checkpoint, state);
      const std::optional<std::size_t> sample = place_of(state.step, plan.measured_steps);
      if (sample) shapes.measure_tip(run, *sample, std::move(state));
    };
  }
  solve_all("simulate", plan.options, plan.runs, steps, sink, progress);
  return last_phi;
}

Value summary_of(const FieldSet& set, std::span<const NamedArray> extras,
                 std::span<const Path> files) {
  Value::List names;
  for (const Path& file : files) names.emplace_back(file.string());
  Value summary = Value::Table{{"files", names},
                               {"points", set.points.size()},
                               {"step", Value::list_of(set.steps)},
                               {"settings", set.settings}};
  for (const NamedArray& extra : extras) {
    const auto& values = std::get<std::vector<int>>(extra.values);
    summary[extra.name] = set.has_point_axis ? Value::list_of(values) : Value(values.front());
  }
  return summary;
}

}  // namespace

SimulateResult simulate(const SimulateJob& job, Progress& progress) {
  const SimulationPlan plan = plan_simulation(job, progress);
  const FieldSet set = fields_of(job, plan);
  SimulateResult result;
  std::unique_ptr<FieldWriter> writer;
  if (job.in_memory) writer = open_memory_writer(result.arrays, set);
  if (!job.output.empty()) writer = open_field_writer(job.output, set, job.fields);
  const std::vector<NamedArray> extras = extras_of(plan, set.has_point_axis);
  result.summary = summary_of(set, extras, checked_outputs(job, writer.get()));

  ShapeHistory shapes(plan);
  const std::vector<Field> last_phi =
      solve_runs(plan, writer.get(), shapes, job.checkpoint, progress);
  if (job.check_grid) {
    result.summary["grid_check"] = check_grid(plan, plan.saved_steps.back(), last_phi, progress);
  }
  result.shapes = shapes.columns();

  // Everything is on disk before the first file takes its name.
  std::optional<AtomicFile> shapes_file;
  if (!job.shapes_file.empty()) {
    shapes_file.emplace(job.shapes_file).write_at(0, columns_to_csv(result.shapes));
  }
  if (writer) writer->commit(extras);
  if (shapes_file) shapes_file->commit();
  return result;
}

}  // namespace dendrix
