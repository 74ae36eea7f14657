#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "dendrix/core/random.h"

namespace dendrix {

inline constexpr int kMaxQubits = 20;
inline constexpr int kMaxCircuitLayers = 1000;

// The Pauli operator that is measured on qubit 0.
enum class Observable { kX, kY, kZ };
inline const std::vector<std::string> kObservableNames{"X", "Y", "Z"};

// Where each of a gate's five weights sits.
enum GateWeight { kFirstZ, kMiddleY, kLastZ, kInputScale, kInputShift };
inline constexpr std::size_t kWeightsPerGate = 5;

enum class CircuitStart {
  kRandom,    // Standard normal angles. Gradients vanish exponentially with the number of qubits.
  kIdentity,  // Every gate nearly undoes its encoding, so that they vanish only polynomially.
};
inline const std::vector<std::string> kCircuitStartNames{"random", "identity"};

// A data re-uploading circuit with one qubit a feature. Every layer gives qubit i the gate
//
//   RY(atan(scale * x[i] + shift) + pi/2), RZ(first), RY(middle), RZ(last)
//
// and then applies CNOT i -> (i + 1) mod n for i = 0 ... n - 1 (none on one qubit).
class Circuit {
 public:
  // Angles and shifts start at 0, scales at 1. Throws InputError for a size beyond the limits.
  Circuit(int qubits, int layers, Observable observable);

  // Draws new weights to start training from.
  void randomize(CircuitStart start, Random& random);

  int qubits() const { return qubits_; }
  int layers() const { return layers_; }
  Observable observable() const { return observable_; }

  // Laid out [layer][qubit][GateWeight].
  std::span<double> weights() { return weights_; }
  std::span<const double> weights() const { return weights_; }

  std::span<double> gate(int layer, int qubit) {
    return weights().subspan(offset(layer, qubit), kWeightsPerGate);
  }
  std::span<const double> gate(int layer, int qubit) const {
    return weights().subspan(offset(layer, qubit), kWeightsPerGate);
  }

 private:
  std::size_t offset(int layer, int qubit) const {
    return (static_cast<std::size_t>(layer) * qubits_ + qubit) * kWeightsPerGate;
  }

  int qubits_;
  int layers_;
  Observable observable_;
  std::vector<double> weights_;
};

}  // namespace dendrix
