#pragma once

#include <cstddef>
#include <span>

#include "dendrix/quantum/program.internal.h"
#include "dendrix/quantum/simulator.h"

namespace dendrix {

// From this many qubits on, a vector holds amplitudes of one sample instead of several samples.
inline constexpr int kFewestQubitsForOneSample = 11;

// The work of one thread: samples [begin, end) of a batch.
struct CircuitSweep {
  std::span<const double> features;  // Of the whole batch.
  std::span<double> expectations;    // Of the whole batch.
  std::size_t begin;
  std::size_t end;
  const LossSlope* slope;      // Null when no gradient is wanted.
  std::span<double> gradient;  // Added to.
};

// Runs on the best instruction set that the machine has.
void run_sweep(const CircuitProgram& program, const CircuitSweep& sweep, Precision precision);

}  // namespace dendrix
