#include "bindings/arrays.h"
#include "bindings/bind.h"
#include "dendrix/quantum/simulator.h"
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

template <class Enum>
Enum word_in(const Arguments& arguments, const char* name, std::span<const std::string> words) {
  return static_cast<Enum>(read_word(name, arguments.value(name), words));
}

Circuit blank_circuit(const Arguments& arguments) {
  return {arguments.whole("qubits").value_or(0), arguments.whole("layers").value_or(0),
          word_in<Observable>(arguments, "observable", kObservableNames)};
}

// What the bare simulator takes. dendrix/quantum.py has checked the shapes.
struct CircuitBatch {
  explicit CircuitBatch(const Arguments& arguments)
      : circuit(blank_circuit(arguments)),
        features(numbers_in(arguments, "features")),
        precision(word_in<Precision>(arguments, "precision", kPrecisionNames)) {
    std::ranges::copy(numbers_in(arguments, "weights"), circuit.weights().begin());
  }

  Circuit circuit;
  std::vector<double> features;
  Precision precision;
};

nb::object circuit_expectations(const Arguments& arguments, Call& call) {
  const CircuitBatch batch(arguments);
  return column_of(
      call.result_of([&] { return expectations(batch.circuit, batch.features, batch.precision); }));
}

nb::object circuit_gradient(const Arguments& arguments, Call& call) {
  const CircuitBatch batch(arguments);
  std::vector<double> targets;
  if (!arguments.object("targets").is_none()) targets = numbers_in(arguments, "targets");
  const LossSlope slope = [&](std::size_t sample, double expectation) {
    return targets.empty() ? 1 : expectation - targets[sample];
  };
  return column_of(call.result_of(
      [&] { return gradient(batch.circuit, batch.features, slope, batch.precision).weights; }));
}

nb::object circuit_start(const Arguments& arguments, Call& /*call*/) {
  Circuit circuit = blank_circuit(arguments);
  Random random(arguments.whole("seed").value_or(0), "start");
  circuit.randomize(word_in<CircuitStart>(arguments, "start", kCircuitStartNames), random);
  return column_of({circuit.weights().begin(), circuit.weights().end()});
}

}  // namespace

void bind_circuit(nb::module_& module) {
  bind_job(module, "fit_circuit", fit_circuit);
  bind_job(module, "predict_circuit", predict_circuit);
  bind_job(module, "circuit_qasm", circuit_qasm);
  bind_job(module, "circuit_expectations", circuit_expectations);
  bind_job(module, "circuit_gradient", circuit_gradient);
  bind_job(module, "circuit_start", circuit_start);
}

}  // namespace dendrix::python
