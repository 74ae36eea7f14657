#include "dendrix/quantum/simulator.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "dendrix/core/error.h"
#include "dendrix/core/parallel.h"
#include "dendrix/quantum/program.internal.h"
#include "dendrix/quantum/sweep.internal.h"

namespace dendrix {
namespace {

// A batch is cut into sweeps by its size alone, and their gradients are summed in order.
constexpr std::size_t kMostSweeps = 128;
constexpr std::size_t kMostLanes = 16;

std::size_t divide_up(std::size_t a, std::size_t b) { return (a + b - 1) / b; }

std::size_t samples_per_sweep(int qubits, std::size_t samples) {
  const std::size_t group = qubits < kFewestQubitsForOneSample ? kMostLanes : 1;
  return group * std::max<std::size_t>(1, divide_up(samples, group * kMostSweeps));
}

void check_input(const Circuit& circuit, std::span<const double> features) {
  const std::size_t qubits = circuit.qubits();
  if (features.size() % qubits != 0) {
    throw InputError(fmt::format("{} feature values are not whole samples for {} qubits",
                                 features.size(), qubits));
  }
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (std::isfinite(features[i])) continue;
    throw InputError(fmt::format("feature {} of sample {} is {}; it must be finite", i % qubits,
                                 i / qubits, features[i]));
  }
  for (const double weight : circuit.weights()) {
    if (std::isfinite(weight)) continue;
    throw InputError(fmt::format("a weight of the circuit is {}; it must be finite", weight));
  }
}

CircuitGradient run_batch(const Circuit& circuit, std::span<const double> features,
                          const LossSlope* slope, Precision precision) {
  check_input(circuit, features);
  const CircuitProgram program = compile(circuit);
  const std::size_t samples = features.size() / circuit.qubits();
  const std::size_t stride = samples_per_sweep(circuit.qubits(), samples);
  CircuitGradient total{
      .expectations = std::vector<double>(samples),
      .weights = std::vector<double>(slope != nullptr ? circuit.weights().size() : 0)};
  std::vector<std::vector<double>> parts(divide_up(samples, stride), total.weights);
  parallel_for(parts.size(), [&](std::size_t i) {
    run_sweep(program,
              {.features = features,
               .expectations = total.expectations,
               .begin = i * stride,
               .end = std::min(samples, (i + 1) * stride),
               .slope = slope,
               .gradient = parts[i]},
              precision);
  });
  for (const std::vector<double>& part : parts) {
    std::ranges::transform(total.weights, part, total.weights.begin(), std::plus());
  }
  return total;
}

}  // namespace

std::vector<double> expectations(const Circuit& circuit, std::span<const double> features,
                                 Precision precision) {
  return run_batch(circuit, features, nullptr, precision).expectations;
}

CircuitGradient gradient(const Circuit& circuit, std::span<const double> features,
                         const LossSlope& slope, Precision precision) {
  return run_batch(circuit, features, &slope, precision);
}

}  // namespace dendrix
