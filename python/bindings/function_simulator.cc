#include "bindings/function_simulator.h"

#include "bindings/arrays.h"
#include "dendrix/study/outputs.h"

namespace dendrix::python {
namespace {

// Calls the function one run at a time on the caller's thread, so it need not be safe for threads.
class FunctionSimulator final : public Simulator {
 public:
  FunctionSimulator(nb::handle function, ExternalOptions options, const Call& call)
      : function_(function), options_(std::move(options)), call_(call) {}

  void run(std::span<const RunRequest> requests, std::span<const int> steps, const RunSink& sink,
           Progress& progress) const override {
    for (std::size_t index = 0; index < requests.size(); ++index) {
      progress.throw_if_cancelled();
      std::optional<Run> run;
      call_.in_python([&] { run = run_one(requests[index].point, steps); });
      if (!run) throw Cancelled();
      sink(index, *std::move(run));
    }
  }

 private:
  Run run_one(const Point& point, std::span<const int> steps) const {
    Run run{point, {}, {}, {}};
    const nb::object result =
        function_(to_python(point.to_value()), to_python(Value::list_of(steps)));
    if (nb::isinstance<nb::str>(result)) {
      run.fail(to_value(result, "failure").text());
      return run;
    }
    try {
      runs_in(nb::cast<nb::dict>(result), {steps.begin(), steps.end()}).memory(0, steps, run);
      adopt_outputs(options_, steps, run);
    } catch (const InputError& error) {
      run.fail(error.what());
    }
    return run;
  }

  nb::handle function_;  // the arguments keep it alive
  ExternalOptions options_;
  const Call& call_;
};

}  // namespace

SimulatorFactory simulator_in(const Arguments& arguments, const Call& call) {
  const nb::handle function = arguments.object("simulator");
  if (function.is_none()) return make_simulator;
  return [function, &call](const Settings& settings, const Path&) {
    if (settings.external() == nullptr) {
      throw InputError("this study is of the built-in solver, so it cannot take a simulator");
    }
    return std::make_unique<FunctionSimulator>(function, *settings.external(), call);
  };
}

}  // namespace dendrix::python
