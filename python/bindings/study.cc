#include "bindings/arrays.h"
#include "bindings/bind.h"
#include "bindings/function_simulator.h"
#include "dendrix/io/table.h"
#include "dendrix/jobs/cross_validate.h"
#include "dendrix/jobs/design.h"
#include "dendrix/jobs/evaluate.h"
#include "dendrix/jobs/export.h"
#include "dendrix/jobs/import.h"
#include "dendrix/jobs/info.h"
#include "dendrix/jobs/inspect.h"
#include "dendrix/jobs/predict.h"
#include "dendrix/jobs/suggest.h"

namespace dendrix::python {
namespace {

nb::object rows_of(const std::vector<Point>& points) {
  nb::list rows;
  for (const Point& point : points) rows.append(to_python(point.to_value()));
  return rows;
}

nb::object design_job(const Arguments& arguments, Call& call) {
  const SettingsSource source = arguments.settings();
  const std::optional<int> count = arguments.whole("n");
  const Path output = arguments.path("output");
  check_table_path(output);
  const auto points = call.result_of([&] { return design_points(source, count, call); });
  if (!output.empty()) write_file(output, points_to_csv(points));
  return rows_of(points);
}

nb::object run_job(const Arguments& arguments, Call& call) {
  RunJob job;
  job.settings = arguments.settings();
  job.folder = arguments.path("folder");
  job.retry_failed = arguments.flag("retry_failed");
  job.simulator = simulator_in(arguments, call);
  return to_python(call.result_of([&] { return run_study(job, call); }));
}

nb::object predict_job(const Arguments& arguments, Call& call) {
  PredictJob job;
  job.folder = arguments.path("folder");
  job.overrides = arguments.settings().overrides;
  job.points = arguments.points();
  job.snapshots = arguments.runs();
  job.step = arguments.whole("step");
  job.tolerance = arguments.number("tolerance");
  job.output = arguments.path("output");
  job.simulator = simulator_in(arguments, call);
  PredictResult result = call.result_of([&] { return predict(job, call); });
  return nb::make_tuple(to_numpy(std::move(result.arrays)), to_python(result.summary));
}

nb::object evaluate_job(const Arguments& arguments, Call& call) {
  const Path folder = arguments.path("folder");
  return to_python(call.result_of([&] { return evaluate_study(folder, call); }));
}

nb::object cross_validate_job(const Arguments& arguments, Call& call) {
  const CrossValidationJob job{arguments.path("folder"), arguments.value("cv"),
                               arguments.whole("picks"), arguments.settings().overrides};
  return to_python(call.result_of([&] { return cross_validate(job, call); }));
}

nb::object export_job(const Arguments& arguments, Call& call) {
  const ExportJob job{arguments.path("folder"), arguments.path("output"), arguments.flag("angles"),
                      arguments.path("table"), arguments.text("run")};
  return to_python(call.result_of([&] { return export_circuit(job); }));
}

nb::object suggest_job(const Arguments& arguments, Call& call) {
  SuggestJob job;
  job.settings = arguments.settings();
  job.folder = arguments.path("folder");
  job.count = arguments.whole("n").value_or(0);
  job.output = arguments.path("output");
  job.slurm_script = arguments.path("slurm");
  return rows_of(call.result_of([&] { return suggest_points(job, call); }));
}

nb::object import_job(const Arguments& arguments, Call& call) {
  ImportJob job;
  job.settings = arguments.settings();
  job.folder = arguments.path("folder");
  job.points = arguments.points();
  job.runs = arguments.runs();
  job.steps = arguments.wholes("steps");
  job.skip_bad = arguments.flag("skip_bad");
  return to_python(call.result_of([&] { return import_runs(job, call); }));
}

nb::object info_job(const Arguments& arguments, Call& call) {
  const Path folder = arguments.path("folder");
  return to_python(call.result_of([&] { return study_info(folder, call); }));
}

nb::object settings_job(const Arguments& arguments, Call& /*call*/) {
  return to_python(study_settings(arguments.path("folder"), arguments.settings()));
}

nb::object runs_job(const Arguments& arguments, Call& call) {
  const Path folder = arguments.path("folder");
  return to_python(call.result_of([&] { return study_runs(folder); }));
}

nb::object load_job(const Arguments& arguments, Call& call) {
  const Path folder = arguments.path("folder");
  const Value names = arguments.value("run");
  StoredRun run = call.result_of([&] { return study_run(folder, names); });
  return nb::make_tuple(to_numpy(std::move(run.arrays)), to_python(run.settings));
}

nb::object read_points_job(const Arguments& arguments, Call& /*call*/) {
  return rows_of(read_rows(arguments.points(), arguments.texts("names")));
}

}  // namespace

void bind_study(nb::module_& module) {
  bind_job(module, "design", design_job);
  bind_job(module, "run", run_job);
  bind_job(module, "predict", predict_job);
  bind_job(module, "evaluate", evaluate_job);
  bind_job(module, "cross_validate", cross_validate_job);
  bind_job(module, "export_circuit", export_job);
  bind_job(module, "suggest", suggest_job);
  bind_job(module, "import_runs", import_job);
  bind_job(module, "info", info_job);
  bind_job(module, "settings", settings_job);
  bind_job(module, "runs", runs_job);
  bind_job(module, "load", load_job);
  bind_job(module, "read_points", read_points_job);
}

}  // namespace dendrix::python
