#include "dendrix/jobs/simulate.h"

#include "bindings/arrays.h"
#include "bindings/bind.h"
#include "dendrix/io/field_reader.h"

namespace dendrix::python {
namespace {

InitialCondition initial_in(const Arguments& arguments) {
  InitialCondition initial;
  arguments.field_or_path("initial", initial.phi, initial.phi_file);
  arguments.field_or_path("initial_temperature", initial.temperature, initial.temperature_file);
  initial.phi_variable = arguments.text("initial_variable");
  initial.temperature_variable = arguments.text("initial_temperature_variable");
  if (const Value range = arguments.value("initial_range"); !range.is_null()) {
    initial.range = read_phase_range("initial_range", range);
  }
  return initial;
}

nb::object simulate_job(const Arguments& arguments, Call& call) {
  SimulateJob job;
  job.settings = arguments.settings();
  job.points = arguments.points();
  job.save = arguments.wholes("save");
  job.save_every = arguments.whole("save_every").value_or(0);
  job.output = arguments.path("output");
  job.fields = arguments.texts("output_fields");
  job.in_memory = job.output.empty();
  if (arguments.value("shapes").is<std::string>()) {
    job.shapes_file = arguments.path("shapes");
  } else {
    job.measure_shapes = arguments.flag("shapes");
  }
  job.check_grid = arguments.flag("check_grid");
  job.checkpoint = arguments.path("checkpoint");
  job.checkpoint_every = arguments.whole("checkpoint_every").value_or(0);
  job.restart = arguments.path("restart");
  job.initial = initial_in(arguments);
  SimulateResult result = call.result_of([&] { return simulate(job, call); });
  return nb::make_tuple(to_numpy(std::move(result.arrays)), to_python(result.summary),
                        to_numpy(std::move(result.shapes)));
}

}  // namespace

void bind_simulate(nb::module_& module) { bind_job(module, "simulate", simulate_job); }

}  // namespace dendrix::python
