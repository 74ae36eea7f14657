#include "bindings/bind.h"
#include "dendrix/jobs/match.h"
#include "dendrix/jobs/report.h"
#include "dendrix/jobs/reproduce.h"
#include "dendrix/jobs/sensitivity.h"

namespace dendrix::python {
namespace {

nb::object report_job(const Arguments& arguments, Call& call) {
  const Path folder = arguments.path("folder"), output = arguments.path("output");
  return to_text(call.result_of([&] { return write_report(folder, output, call); }).native());
}

nb::object sensitivity_job(const Arguments& arguments, Call& call) {
  SensitivityJob job;
  job.folder = arguments.path("folder");
  job.source = arguments.text("source");
  job.samples = arguments.whole("samples");
  job.output = arguments.path("output");
  return to_python(call.result_of([&] { return analyse_sensitivity(job, call); }));
}

nb::object match_job(const Arguments& arguments, Call& call) {
  MatchJob job;
  job.folder = arguments.path("folder");
  arguments.field_or_path("target", job.field, job.file);
  job.variable = arguments.text("variable");
  job.measures = Point::from_value(arguments.value("measures"));
  job.candidates = arguments.whole("candidates").value_or(job.candidates);
  job.output = arguments.path("output");
  return to_python(call.result_of([&] { return match_shape(job, call); }));
}

nb::object reproduce_job(const Arguments& arguments, Call& call) {
  ReproduceJob job;
  job.paper = arguments.text("paper");
  job.folder = arguments.path("folder");
  job.quick = arguments.flag("quick");
  job.models = arguments.texts("models");
  job.overrides = arguments.settings().overrides;
  return to_python(call.result_of([&] { return reproduce(job, call); }));
}

}  // namespace

void bind_analysis(nb::module_& module) {
  bind_job(module, "report", report_job);
  bind_job(module, "sensitivity", sensitivity_job);
  bind_job(module, "match", match_job);
  bind_job(module, "reproduce", reproduce_job);
}

}  // namespace dendrix::python
