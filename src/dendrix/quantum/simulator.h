#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "dendrix/core/precision.h"
#include "dendrix/core/random.h"
#include "dendrix/quantum/circuit.h"

namespace dendrix {

// A state-vector simulator for Circuit. `features` is [sample][qubit], and must be finite. Samples
// are spread over the threads, each of which holds one state, or two for a gradient. No result
// depends on the number of threads.

// The exact expectation of the observable for each sample.
std::vector<double> expectations(const Circuit& circuit, std::span<const double> features,
                                 Precision precision);

// The derivative of a loss by one sample's expectation. It is called from several threads.
using LossSlope = std::function<double(std::size_t sample, double expectation)>;

struct CircuitGradient {
  std::vector<double> expectations;
  std::vector<double> weights;  // The loss's derivatives, laid out as Circuit::weights().
};

CircuitGradient gradient(const Circuit& circuit, std::span<const double> features,
                         const LossSlope& slope, Precision precision);

// The mean of `shots` measurements, each +1 or -1, of an observable with that exact expectation.
double sample_expectation(double expectation, int shots, Random& random);

}  // namespace dendrix
