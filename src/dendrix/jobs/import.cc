#include "dendrix/jobs/import.h"

#include <fmt/format.h>

#include <algorithm>

#include "dendrix/jobs/import_settings.internal.h"
#include "dendrix/study/job_array.h"
#include "dendrix/study/placeholders.h"
#include "dendrix/study/summary.h"

namespace dendrix {
namespace {

// What is settled before the study is opened.
struct ImportPlan {
  Value inferred = Value::Table{};
  std::vector<Point> rows = {};
  std::vector<int> steps;
};

std::vector<int> steps_in_files(const ImportJob& job, const Settings& settings,
                                std::span<const Point> rows) {
  const Output& main = settings.external()->outputs.front();
  const Value patterns = patterns_of(job.runs.files, main.name);
  const Value* pattern = patterns.find(main.name);
  return find_steps(pattern != nullptr ? pattern->text() : main.file, rows);
}

// Later runs keep the steps that the first has, where their files have them too.
ImportPlan follow_first_run(const ImportJob& job, const Study& study) {
  ImportPlan plan{.steps = job.steps};
  if (!job.steps.empty() || job.runs.memory) return plan;
  plan.rows = read_rows(job.points, study.settings().space.names());
  const Entry first = study.with_state(study.manifest().entries, RunState::kFinished).front();
  std::ranges::set_intersection(study.stored_steps(first),
                                steps_in_files(job, study.settings(), plan.rows),
                                std::back_inserter(plan.steps));
  return plan;
}

// Until a study has a run, its fields and steps are those of the files.
ImportPlan infer_from_files(const ImportJob& job, const Value& earlier) {
  ImportPlan plan{.steps = merge_steps({job.steps})};
  const Value given = settings_document(job.settings, earlier);
  plan.inferred["simulation"]["outputs"] = job.runs.files.empty()
                                               ? Value::list_of(job.runs.memory_names)
                                               : patterns_of(job.runs.files, "phi");
  const Settings settings =
      Settings::from_value_without_surrogate(with_fallback(given, plan.inferred));
  plan.rows = read_rows(job.points, settings.space.names());

  if (plan.steps.empty()) plan.steps = steps_in_files(job, settings, plan.rows);
  if (plan.steps.empty()) return plan;
  plan.inferred["simulation"]["steps"] = plan.steps.back();
  const int last =
      Settings::from_value_without_surrogate(with_fallback(given, plan.inferred)).steps();
  std::erase_if(plan.steps, [&](int step) { return step > last; });
  plan.inferred["surrogate"]["snapshots"] = Value::list_of(snapshots_among(plan.steps, last));
  return plan;
}

ImportPlan plan_import(const ImportJob& job) {
  if (!Study::exists(job.folder)) return infer_from_files(job, Value::Table{});
  const Study study = Study::open(job.folder);
  const ExternalOptions* external = study.settings().external();
  if (external == nullptr || !external->command.empty()) return {.steps = job.steps};
  if (!study.has_finished_runs()) return infer_from_files(job, study.manifest().given);
  const std::string& pattern = external->outputs.front().file;
  if (!job.runs.is_given() && has_placeholder(pattern, "row")) {
    throw InputError(fmt::format(
        "name these rows' files with --files: \"{}\" counts the rows of an earlier table",
        pattern));
  }
  return follow_first_run(job, study);
}

// Returns the rows as points of the study, whose box grows around them if the user gave none.
std::vector<Point> fit_to_box(Study& study, std::span<const Point> rows) {
  if (study.settings().space.parameters().empty()) {
    const Point first = without_run_number(rows.front());
    study.set_box(box_around({&first, 1}));
  }
  std::vector<Point> points = complete_rows(study.settings(), rows, {});
  if (study.box_follows_runs()) {
    std::vector<Point> all = points;
    for (const Entry& entry : study.manifest().entries) all.push_back(entry.point);
    study.set_box(box_around(all));
  }
  return points;
}

Value import_summary(const Study& study, const IntakeCounts& counts) {
  Value summary = summarise_study(study, {});
  summary["imported"] = counts.imported;
  summary["known"] = counts.known;
  summary["skipped"] = counts.skipped;
  return summary;
}

Value collect_slurm_runs(const ImportJob& job, Progress& progress) {
  if (job.runs.is_given() || !Study::exists(job.folder)) {
    throw InputError("import needs the points of the runs: --points CSV");
  }
  Study study = Study::open_or_create(job.folder, job.settings);
  return import_summary(study, collect_job_array(study, progress));
}

}  // namespace

Value import_runs(const ImportJob& job, Progress& progress) {
  if (!job.points.is_given()) return collect_slurm_runs(job, progress);
  ImportPlan plan = plan_import(job);
  Study study = Study::open_or_create(job.folder, job.settings, plan.inferred);
  if (plan.rows.empty()) plan.rows = read_rows(job.points, study.settings().space.names());
  const std::vector<Point> points = fit_to_box(study, plan.rows);

  const Settings& settings = study.settings();
  read_wholes("steps", Value::list_of(plan.steps), 0, settings.steps());
  const std::vector<int> steps = merge_steps({plan.steps, settings.kept_steps()});
  const auto open_reader = [&](const Grid& grid) -> RunReader {
    return [&, supply = make_supplier(job.runs, settings, grid, plan.rows)](
               std::size_t row, Run& run) { supply(row, steps, run); };
  };
  return import_summary(study, take_in(study, points, open_reader, job.skip_bad, progress));
}

}  // namespace dendrix
