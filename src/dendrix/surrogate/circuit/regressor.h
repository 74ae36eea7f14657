#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "dendrix/core/progress.h"
#include "dendrix/core/value.h"
#include "dendrix/quantum/qasm.h"
#include "dendrix/surrogate/circuit/options.h"
#include "dendrix/surrogate/circuit/sample_table.h"

namespace dendrix {

// A variational quantum circuit fitted to rows of features, one qubit a feature. Beside it, a
// classical network of the same size learns from the same batches, to judge it by.
class CircuitRegressor {
 public:
  struct Estimates {
    std::vector<double> means;
    // Standard deviations: the training error at such a prediction, and the noise of the shots.
    std::vector<double> spreads;
  };

  // Throws InputError for no rows, too many features, a constant one, or a value that is not
  // finite.
  static CircuitRegressor fit(const CircuitOptions& options, const SampleTable& rows,
                              std::span<const double> targets, std::uint64_t seed,
                              Progress& progress);

  // The shots of a row are drawn from the seed and that row's values.
  Estimates predict(const SampleTable& rows) const;
  std::vector<double> predict_classical(const SampleTable& rows) const;

  const std::vector<std::string>& features() const { return features_; }
  std::size_t trained_weights() const;
  std::size_t classical_weights() const { return network_weights_.size(); }

  // Its inputs are the features as they were given; its comments say how to read the result.
  std::string to_qasm(QasmInputs inputs) const;

  // All of it, options too. from_value throws Error if the parts do not fit together.
  Value to_value() const;
  static CircuitRegressor from_value(const Value& saved);

 private:
  CircuitRegressor() = default;

  CircuitOptions options_;
  std::uint64_t seed_ = 0;
  std::vector<std::string> features_;
  Standardizer standardizer_;
  double target_middle_ = 0;  // target = middle + radius * output
  double target_radius_ = 0;
  std::vector<double> circuit_weights_;
  std::vector<double> network_weights_;
  std::vector<double> squared_errors_;  // of outputs, at even steps from -1 to 1
};

}  // namespace dendrix
