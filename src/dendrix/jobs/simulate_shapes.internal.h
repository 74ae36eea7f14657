#pragma once

#include "dendrix/field/shape.h"
#include "dendrix/jobs/simulate_plan.internal.h"

namespace dendrix {

// The shape of each run at each of the plan's measured steps.
class ShapeHistory {
 public:
  explicit ShapeHistory(const SimulationPlan& plan);

  // Several threads may call this at once for different runs.
  void measure(std::size_t run, std::size_t sample, const Field& phi);
  // A tip is only a few cells wide, so its radius is taken on the solver's grid if that is finer.
  bool needs_fine_states() const;
  void measure_tip(std::size_t run, std::size_t sample, Checkpoint state);

  // A row for each run and step.
  std::vector<NamedArray> columns() const;

 private:
  const SimulationPlan& plan_;
  std::vector<Shape> shapes_;
  std::vector<std::optional<double>> fine_radii_;
};

std::string columns_to_csv(std::span<const NamedArray> columns);

}  // namespace dendrix
