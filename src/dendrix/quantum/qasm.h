#pragma once

#include <span>
#include <string>

#include "dendrix/quantum/circuit.h"

namespace dendrix {

enum class QasmInputs {
  kFeatures,  // x0, x1, ...: the program takes their arctangents itself.
  kAngles,    // One for each encoding gate, for importers that have no arctan, such as Qiskit's.
};

// The circuit as OpenQASM 3. It ends by turning the observable into Z and measuring qubit 0 into
// the bit `result`. Each of the `notes` becomes a line of comment at the top.
std::string to_qasm(const Circuit& circuit, QasmInputs inputs, std::span<const std::string> notes);

}  // namespace dendrix
