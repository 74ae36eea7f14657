#include <bit>
#include <cmath>
#include <span>

#include "dendrix/quantum/program.internal.h"

namespace dendrix {
namespace {

FusedGate fuse(const Circuit& circuit, int layer, int qubit, Wire wire) {
  const std::span<const double> weights = circuit.gate(layer, qubit);
  const std::complex<double> half_a = std::polar(1.0, weights[kFirstZ] / 2);
  const std::complex<double> half_b = std::polar(1.0, weights[kMiddleY] / 2);
  const std::complex<double> half_c = std::polar(1.0, weights[kLastZ] / 2);
  const std::complex<double> a = half_a * half_a;
  const std::complex<double> b = half_b * half_b;
  const std::complex<double> c = half_c * half_c;
  // The x and y of an axis as one complex number, which RZ(c) multiplies by c.
  const auto turned = [&](std::complex<double> xy, double z) {
    return std::array{(c * xy).real(), (c * xy).imag(), z};
  };
  return {.wire = wire,
          .qubit = qubit,
          .first_weight = static_cast<std::size_t>(weights.data() - circuit.weights().data()),
          .scale = weights[kInputScale],
          .shift = weights[kInputShift],
          .alpha = std::conj(half_a * half_c) * half_b.real(),
          .beta = std::conj(half_a) * half_c * half_b.imag(),
          .axes = {turned(b.imag(), b.real()), turned({0, 1}, 0), turned(0, 1),
                   turned({-a.imag() * b.real(), a.real()}, a.imag() * b.imag())}};
}

void apply_cnot_ring(std::vector<Wire>& wires) {
  if (wires.size() == 1) return;
  for (std::size_t control = 0; control < wires.size(); ++control) {
    Wire& target = wires[(control + 1) % wires.size()];
    target.parity ^= wires[control].parity;
    wires[control].flip ^= target.flip;
  }
}

// Whether the measured operator acts on `wire`; if not, no rotation of that wire changes it.
bool is_measured(const CircuitProgram& program, Wire wire) {
  const auto odd = [](std::uint32_t bits) { return std::popcount(bits) % 2 == 1; };
  return (program.observable != Observable::kZ && odd(program.measured.flip & wire.parity)) ||
         (program.observable != Observable::kX && odd(program.measured.parity & wire.flip));
}

}  // namespace

CircuitProgram compile(const Circuit& circuit) {
  std::vector<Wire> wires(circuit.qubits());
  for (std::size_t i = 0; i < wires.size(); ++i) wires[i] = {.flip = 1U << i, .parity = 1U << i};

  CircuitProgram program{.qubits = circuit.qubits(),
                         .layers = std::vector<std::vector<FusedGate>>(circuit.layers()),
                         .observable = circuit.observable(),
                         .measured = {}};
  for (int layer = 0; layer < circuit.layers(); ++layer) {
    program.layers[layer].reserve(wires.size());
    for (int qubit = 0; qubit < circuit.qubits(); ++qubit) {
      program.layers[layer].push_back(fuse(circuit, layer, qubit, wires[qubit]));
    }
    apply_cnot_ring(wires);
  }
  program.measured = wires[0];
  std::erase_if(program.layers.back(),
                [&](const FusedGate& gate) { return !is_measured(program, gate.wire); });
  return program;
}

}  // namespace dendrix
