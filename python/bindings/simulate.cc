#include "dendrix/jobs/simulate.h"

#include "bindings/arrays.h"
#include "bindings/bind.h"
#include "dendrix/io/field_reader.h"

namespace dendrix::python {
namespace {

// Each field is a float64 array, or a path.
InitialCondition initial_in(const Arguments& arguments) {
  InitialCondition initial;
  const auto read = [&](const char* name, std::optional<BasicField<double>>& field, Path& file) {
    if (Array<double> array;
        nb::try_cast(arguments.object(name), array, false) && array.is_valid()) {
      field = field_in(array, 0, 0);
    } else {
      file = arguments.path(name);
    }
  };
  read("initial", initial.phi, initial.phi_file);
  read("initial_temperature", initial.temperature, initial.temperature_file);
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
  job.measure_shapes = arguments.flag("shapes");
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
