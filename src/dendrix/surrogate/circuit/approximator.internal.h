#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dendrix/core/progress.h"
#include "dendrix/core/random.h"
#include "dendrix/quantum/simulator.h"
#include "dendrix/surrogate/circuit/options.h"
#include "dendrix/surrogate/circuit/sample_table.h"

namespace dendrix {

using WeightVector = std::vector<double>;

// Its error, near 1e-6, is far below that of any fit.
inline constexpr Precision kFittingPrecision = Precision::kSingle;

// A differentiable function from standardised features to a target in [-1, 1].
class Approximator {
 public:
  virtual ~Approximator() = default;

  virtual std::size_t size() const = 0;  // of its WeightVector
  virtual WeightVector start(Random& random) const = 0;
  virtual std::vector<double> outputs(const WeightVector& weights,
                                      const SampleTable& rows) const = 0;
  // Of a loss that is summed over the rows; `slope` is its derivative by one row's output.
  virtual WeightVector loss_gradient(const WeightVector& weights, const SampleTable& rows,
                                     const LossSlope& slope) const = 0;
};

// gain * <observable> + offset. The weights are the circuit's, then the gain and the offset.
class CircuitApproximator final : public Approximator {
 public:
  CircuitApproximator(int qubits, const CircuitOptions& options);

  static double gain(const WeightVector& weights) { return weights.end()[-2]; }
  static double offset(const WeightVector& weights) { return weights.back(); }
  Circuit circuit(const WeightVector& weights) const;
  std::size_t trained_weights() const;

  std::size_t size() const override { return blank_.weights().size() + 2; }
  WeightVector start(Random& random) const override;
  std::vector<double> outputs(const WeightVector& weights, const SampleTable& rows) const override;
  WeightVector loss_gradient(const WeightVector& weights, const SampleTable& rows,
                             const LossSlope& slope) const override;

 private:
  Circuit blank_;
  CircuitStart start_;
  bool input_scales_;
};

// The circuit's classical twin: one hidden layer of tanh units over the same arctangents of the
// features, with as nearly `size` weights as whole units allow.
class NetworkApproximator final : public Approximator {
 public:
  NetworkApproximator(std::size_t inputs, std::size_t size);

  std::size_t size() const override { return units_ * (inputs_ + 2) + 1; }
  WeightVector start(Random& random) const override;
  std::vector<double> outputs(const WeightVector& weights, const SampleTable& rows) const override;
  WeightVector loss_gradient(const WeightVector& weights, const SampleTable& rows,
                             const LossSlope& slope) const override;

 private:
  std::size_t inputs_;
  std::size_t units_;
};

// Evenly spaced rows to measure a fit on: no more than training visits, so that measuring a large
// circuit never takes longer than training it.
struct FitProbe {
  FitProbe(const SampleTable& all, std::span<const double> all_targets,
           const CircuitOptions& options);

  SampleTable rows;
  std::vector<double> targets;
};

// Adam on random batches from each start; returns the weights with the least loss on a FitProbe.
// Advances `progress` once a batch.
WeightVector train(const Approximator& approximator, const SampleTable& rows,
                   std::span<const double> targets, const CircuitOptions& options,
                   std::uint64_t seed, Progress& progress);

}  // namespace dendrix
