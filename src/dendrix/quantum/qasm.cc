#include "dendrix/quantum/qasm.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace dendrix {
namespace {

// PennyLane's importer refuses an include, so the program that it can run defines its own gates.
// They are those of stdgates.inc, up to a global phase.
constexpr const char* kGateDefinitions = R"(gate ry(theta) a { U(theta, 0, 0) a; }
gate rz(theta) a { U(0, 0, theta) a; }
gate h a { U(pi / 2, 0, pi) a; }
gate sdg a { U(0, 0, -pi / 2) a; }
gate cx a, b { h b; ctrl @ U(0, 0, pi) a, b; h b; }
)";

// A line break in a user's name for something must not end the comment.
std::string comment(std::string text) {
  std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
  return "// " + text + "\n";
}

std::string encoding_formula(const Circuit& circuit, int layer, int qubit) {
  const std::span<const double> gate = circuit.gate(layer, qubit);
  return fmt::format("arctan({:#} * x{} {} {:#}) + pi / 2", gate[kInputScale], qubit,
                     gate[kInputShift] < 0 ? '-' : '+', std::abs(gate[kInputShift]));
}

std::string angle_name(int layer, int qubit) { return fmt::format("angle_{}_{}", layer, qubit); }

std::string declare_inputs(const Circuit& circuit, QasmInputs inputs) {
  std::string text;
  for (int qubit = 0; qubit < circuit.qubits(); ++qubit) {
    if (inputs == QasmInputs::kFeatures) {
      text += fmt::format("input float[64] x{};\n", qubit);
      continue;
    }
    for (int layer = 0; layer < circuit.layers(); ++layer) {
      text += fmt::format("input float[64] {};  // {}\n", angle_name(layer, qubit),
                          encoding_formula(circuit, layer, qubit));
    }
  }
  return text;
}

std::string write_layer(const Circuit& circuit, int layer, QasmInputs inputs) {
  const int qubits = circuit.qubits();
  std::string text = fmt::format("\n// Layer {}\n", layer);
  for (int qubit = 0; qubit < qubits; ++qubit) {
    const std::span<const double> gate = circuit.gate(layer, qubit);
    text += fmt::format("ry({1}) q{0};\nrz({2:#}) q{0};\nry({3:#}) q{0};\nrz({4:#}) q{0};\n", qubit,
                        inputs == QasmInputs::kFeatures ? encoding_formula(circuit, layer, qubit)
                                                        : angle_name(layer, qubit),
                        gate[kFirstZ], gate[kMiddleY], gate[kLastZ]);
  }
  for (int qubit = 0; qubit < qubits && qubits > 1; ++qubit) {
    text += fmt::format("cx q{}, q{};\n", qubit, (qubit + 1) % qubits);
  }
  return text;
}

}  // namespace

std::string to_qasm(const Circuit& circuit, QasmInputs inputs, std::span<const std::string> notes) {
  std::string text = fmt::format("OPENQASM 3.0;\n{}\n", inputs == QasmInputs::kFeatures
                                                            ? kGateDefinitions
                                                            : "include \"stdgates.inc\";\n");
  for (const std::string& note : notes) text += comment(note);
  text += declare_inputs(circuit, inputs);
  // Not a register, since PennyLane cannot measure an element of one.
  for (int qubit = 0; qubit < circuit.qubits(); ++qubit) text += fmt::format("qubit q{};\n", qubit);
  text += "bit result;\n";
  for (int layer = 0; layer < circuit.layers(); ++layer) {
    text += write_layer(circuit, layer, inputs);
  }
  text += fmt::format("\n// Measure {}: 0 stands for +1, and 1 for -1.\n",
                      kObservableNames[static_cast<int>(circuit.observable())]);
  if (circuit.observable() == Observable::kY) text += "sdg q0;\n";
  if (circuit.observable() != Observable::kZ) text += "h q0;\n";
  return text + "result = measure q0;\n";
}

}  // namespace dendrix
