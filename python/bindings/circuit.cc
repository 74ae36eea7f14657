#include "bindings/arrays.h"
#include "bindings/bind.h"
#include "dendrix/surrogate/circuit/regressor.h"

// A fitted circuit lives in Python as plain data, so that it can be copied and pickled.
namespace dendrix::python {
namespace {

std::vector<double> numbers_in(const Arguments& arguments, const char* name) {
  const auto array = nb::cast<Array<double>>(arguments.object(name));
  return {array.data(), array.data() + array.size()};
}

nb::object column_of(std::vector<double> numbers) {
  const ArrayShape shape{numbers.size()};
  return to_numpy(NamedArray{{}, shape, std::move(numbers)});
}

nb::object fit_circuit(const Arguments& arguments, Call& call) {
  CircuitOptions options;
  Keys keys;
  options.add_keys(keys);
  keys.read(arguments.value("options"), "");
  const SampleTable rows{arguments.texts("names"), numbers_in(arguments, "rows")};
  const std::vector<double> targets = numbers_in(arguments, "targets");
  const int seed = arguments.whole("seed").value_or(0);
  return to_python(call.result_of(
      [&] { return CircuitRegressor::fit(options, rows, targets, seed, call).to_value(); }));
}

nb::object predict_circuit(const Arguments& arguments, Call& call) {
  const auto model = CircuitRegressor::from_value(arguments.value("model"));
  const SampleTable rows{model.features(), numbers_in(arguments, "rows")};
  if (arguments.flag("classical")) {
    return column_of(call.result_of([&] { return model.predict_classical(rows); }));
  }
  auto [means, spreads] = call.result_of([&] { return model.predict(rows); });
  return nb::make_tuple(column_of(std::move(means)), column_of(std::move(spreads)));
}

nb::object circuit_qasm(const Arguments& arguments, Call& /*call*/) {
  const QasmInputs inputs = arguments.flag("angles") ? QasmInputs::kAngles : QasmInputs::kFeatures;
  return to_text(CircuitRegressor::from_value(arguments.value("model")).to_qasm(inputs));
}

}  // namespace

void bind_circuit(nb::module_& module) {
  bind_job(module, "fit_circuit", fit_circuit);
  bind_job(module, "predict_circuit", predict_circuit);
  bind_job(module, "circuit_qasm", circuit_qasm);
}

}  // namespace dendrix::python
