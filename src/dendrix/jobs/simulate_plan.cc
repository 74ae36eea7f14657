#include <fmt/format.h>

#include "dendrix/core/memory.h"
#include "dendrix/io/checkpoint.h"
#include "dendrix/io/field_reader.h"
#include "dendrix/jobs/given_field.internal.h"
#include "dendrix/jobs/points.h"
#include "dendrix/jobs/simulate_plan.internal.h"
#include "dendrix/study/settings.h"

namespace dendrix {
namespace {

// What every run of a job starts from: a checkpoint, fields, or else the seeds.
struct Start {
  std::shared_ptr<const Checkpoint> checkpoint;
  std::optional<AnyField> phi;
  std::optional<AnyField> temperature;

  SolverPlan plan(const SolverOptions& options, const Point& point) const {
    if (checkpoint) return plan_restart(options, point, checkpoint);
    return phi ? plan_from_fields(options, point, *phi, temperature)
               : plan_solution(options, point);
  }
};

void refuse_conflicts(const SimulateJob& job) {
  const InitialCondition& initial = job.initial;
  const bool restarts = !job.restart.empty();
  const auto refuse_if = [](bool conflict, const char* message) {
    if (conflict) throw InputError(message);
  };
  refuse_if(restarts && initial.is_given(), "give restart or initial, not both");
  refuse_if(restarts && job.check_grid,
            "check-grid cannot go with restart: a checkpoint has only the grid it was made on");
  refuse_if(job.checkpoint_every != 0 && job.checkpoint.empty(),
            "checkpoint-every needs a checkpoint file");
  refuse_if(!initial.is_given() &&
                (!initial.phi_variable.empty() || initial.range || initial.temperature ||
                 !initial.temperature_file.empty() || !initial.temperature_variable.empty()),
            "the initial-* options need an initial file");
  refuse_if(job.in_memory && !job.output.empty(), "results go to memory or to a file");
}

// The settings of the run that wrote a checkpoint.
Value document_of(const Checkpoint& checkpoint) {
  SolverOptions options = checkpoint.options;
  options.refine = checkpoint.refine;
  return Value::Table{{"seed", options.seed}, {"simulation", options.to_value()}};
}

// A restart keeps each parameter that neither its row nor an override changes.
void add_restart_values(const Point& earlier, const Point& picked, const ParameterSpace& space,
                        Point& row) {
  for (const auto& [name, value] : earlier) {
    if (space.find(name) != nullptr && !row.find(name) && !picked.find(name)) row.set(name, value);
  }
}

// Each run that starts from fields has its own copy of them, on its fine grid.
void require_room_for_starts(const SimulationPlan& plan) {
  const SolverPlan& finest = plan.finer_runs.empty() ? plan.runs.back() : plan.finer_runs.back();
  const double cells =
      std::visit([](const auto& field) { return field.size(); }, finest.start->phase);
  require_memory(2 * sizeof(double) * cells * plan.runs.size(),
                 "an initial file with so many points");
}

void read_initial_fields(InitialCondition initial, const Grid& grid, Start& start,
                         Progress& progress) {
  start.phi = take_field(std::move(initial.phi), initial.phi_file,
                         {.variable = initial.phi_variable,
                          .usual_name = "phi",
                          .grid = grid,
                          .range = initial.range,
                          .range_key = "initial-range"});
  const bool has_own_source = initial.temperature || !initial.temperature_file.empty();
  if (!has_own_source && initial.phi_file.empty()) return;
  if (!has_own_source && initial.temperature_variable.empty()) {
    if (!has_variable(initial.phi_file, "temperature")) {
      progress.note(
          "the initial file has no \"temperature\", so the melt starts as it does for seeds");
      return;
    }
    const std::size_t indices =
        std::min(initial.phi_variable.find('['), initial.phi_variable.size());
    initial.temperature_variable = "temperature" + initial.phi_variable.substr(indices);
  }
  start.temperature = take_field(
      std::move(initial.temperature), has_own_source ? initial.temperature_file : initial.phi_file,
      {.variable = initial.temperature_variable, .usual_name = "temperature", .grid = grid});
}

// Twice as fine. Planned first, so that a grid too large is refused before any work.
SolverPlan plan_finer(const Start& start, SolverOptions options, const SolverPlan& run) {
  options.refine = 2 * run.refine;
  if (options.refine > kMaxRefine) {
    refuse("simulation.refine", run.refine,
           fmt::format("at most {} for check-grid", kMaxRefine / 2));
  }
  return start.plan(options, run.point);
}

}  // namespace

SimulationPlan plan_simulation(const SimulateJob& job, Progress& progress) {
  refuse_conflicts(job);
  Start start;
  if (!job.restart.empty()) {
    start.checkpoint = std::make_shared<Checkpoint>(read_checkpoint(job.restart));
  }
  SettingsSource source = job.settings;
  const Point picked = take_point(source.overrides);
  const Settings settings = Settings::from_value_without_surrogate(settings_document(
      source, start.checkpoint ? document_of(*start.checkpoint) : Value::Table{}));
  if (settings.solver() == nullptr) {
    throw InputError("simulate runs the built-in solver, but this study is of another solver");
  }
  settings.complete(picked);  // so that a misspelt name is not blamed on a row
  SimulationPlan plan;
  plan.options = source.file.empty() ? *settings.solver() : settings.solver_for_box();
  if (job.initial.is_given()) {
    read_initial_fields(job.initial, plan.options.domain.grid, start, progress);
  }
  read_rows(job.points, settings.space.names(), [&](Point row) {
    if (start.checkpoint) add_restart_values(start.checkpoint->point, picked, settings.space, row);
    const Point point = complete_rows(settings, {&row, 1}, picked).front();
    plan.runs.push_back(start.plan(plan.options, point));
    if (job.check_grid)
      plan.finer_runs.push_back(plan_finer(start, plan.options, plan.runs.back()));
    if (start.phi) require_room_for_starts(plan);
  });
  if (plan.runs.size() > 1 && !job.checkpoint.empty()) {
    throw InputError(fmt::format("a checkpoint holds one point, not {}", plan.runs.size()));
  }
  choose_steps(job, plan);
  for (const SolverPlan& run : plan.runs) {
    for (const std::string& note : run.notes) progress.note(note);
  }
  if (!settings.save.empty() && job.save.empty() && job.save_every == 0) {
    progress.note("simulation.save is for studies; simulate takes its steps from --save");
  }
  if (start.checkpoint && start.checkpoint->step == plan.options.steps) {
    progress.note("the checkpoint is at the last step already; raise simulation.steps to go on");
  }
  return plan;
}

void solve_all(std::string_view task, const SolverOptions& options,
               std::span<const SolverPlan> runs, std::span<const int> steps, SolverSink sink,
               Progress& progress) {
  sink.done = [&](std::size_t run, const std::string& failure) {
    if (failure.empty()) return;
    throw Error(
        fmt::format("{}: point {} ({}): {}", task, run, runs[run].point.describe(), failure));
  };
  progress.begin(task, std::ssize(runs) * (steps.back() - runs.front().first_step()));
  solve(options, runs, steps, sink, progress);
}

}  // namespace dendrix
