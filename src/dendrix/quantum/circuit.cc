#include "dendrix/quantum/circuit.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "dendrix/core/error.h"

namespace dendrix {

Circuit::Circuit(int qubits, int layers, Observable observable)
    : qubits_(qubits), layers_(layers), observable_(observable) {
  if (qubits < 1 || qubits > kMaxQubits) {
    throw InputError(fmt::format("a circuit has 1 to {} qubits, not {}", kMaxQubits, qubits));
  }
  if (layers < 1 || layers > kMaxCircuitLayers) {
    throw InputError(
        fmt::format("a circuit has 1 to {} layers, not {}", kMaxCircuitLayers, layers));
  }
  weights_.resize(offset(layers, 0));
  for (std::size_t i = kInputScale; i < weights_.size(); i += kWeightsPerGate) weights_[i] = 1;
}

void Circuit::randomize(CircuitStart start, Random& random) {
  // This keeps the whole circuit's distance from the identity the same at any size.
  const double spread = start == CircuitStart::kIdentity ? 1 / std::sqrt(qubits_ * layers_) : 1;
  for (int layer = 0; layer < layers_; ++layer) {
    // CNOTs change neither |00...> nor |++...>. To measure X, the first encoding is left to make
    // the second of these.
    const bool undo =
        start == CircuitStart::kIdentity && (layer > 0 || observable_ != Observable::kX);
    for (int qubit = 0; qubit < qubits_; ++qubit) {
      const std::span<double> weights = gate(layer, qubit);
      for (double& angle : weights.first(kInputScale)) angle = spread * random.normal();
      if (undo) weights[kMiddleY] -= std::numbers::pi / 2;
      weights[kInputScale] = spread;
      weights[kInputShift] = 0;
    }
  }
}

}  // namespace dendrix
