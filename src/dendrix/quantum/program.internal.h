#pragma once

#include <array>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "dendrix/quantum/circuit.h"

namespace dendrix {

// Where a qubit lives in the stored state. A CNOT only permutes basis states, linearly in the bits
// of their indices, so the simulator never moves an amplitude for one: it updates these masks.
struct Wire {
  std::uint32_t flip;    // Flipping the qubit turns stored index i into i ^ flip.
  std::uint32_t parity;  // The qubit is 1 where i & parity has an odd number of bits.
};

// One qubit's rotations in one layer, with all that does not depend on the sample worked out.
struct FusedGate {
  Wire wire;
  int qubit;
  std::size_t first_weight;  // Index into Circuit::weights().
  double scale;
  double shift;
  // RZ RY RZ as the matrix [[alpha, -conj(beta)], [beta, conj(alpha)]].
  std::complex<double> alpha;
  std::complex<double> beta;
  // The Bloch axis of each rotation as seen after the gate: the three trained ones in the order
  // of GateWeight, then the encoding's.
  std::array<std::array<double, 3>, 4> axes;
};

// A circuit in the form that the kernels run.
struct CircuitProgram {
  int qubits;
  std::vector<std::vector<FusedGate>> layers;
  Observable observable;
  Wire measured;
};

// Folds the CNOTs into wires, fuses rotations, and drops the gates of the last layer that cannot
// reach the measurement.
CircuitProgram compile(const Circuit& circuit);

}  // namespace dendrix
