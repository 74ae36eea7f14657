#include "dendrix/surrogate/circuit/options.h"

namespace dendrix {

void CircuitOptions::add_keys(Keys& keys) {
  keys.whole("layers", layers, 1, kMaxCircuitLayers)
      .word("observable", observable, kObservableNames)
      .word("start", start, kCircuitStartNames)
      .flag("input_scales", input_scales)
      .word("loss", loss, {"huber", "squared"})
      .whole("batch", batch, 1, 1'000'000)
      .whole("iterations", iterations, 1, 10'000'000)
      .number("learning_rate", learning_rate, {.min = 0, .max = 10, .excludes_min = true})
      .flag("decay", decay)
      .whole("restarts", restarts, 0, 1000)
      .whole("shots", shots, 0, 1'000'000'000);
}

void VqcOptions::add_keys(Keys& keys) {
  keys.texts("features", features).word("sector", sector, kSectorNames);
  keys.add(
      "qubits",
      [this](std::string_view key, const Value& value) {
        qubits = static_cast<int>(read_whole(key, value, 1, kMaxQubits));
      },
      [this] { return qubits ? Value(*qubits) : Value(); });
  circuit.add_keys(keys);
}

}  // namespace dendrix
