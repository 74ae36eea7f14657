#pragma once

#include <optional>
#include <vector>

#include "dendrix/io/field_writer.h"
#include "dendrix/jobs/run.h"
#include "dendrix/jobs/run_source.h"

namespace dendrix {

struct PredictJob {
  Path folder;
  Value::Table overrides;  // parameters pick the point; other keys may not change the physics
  PointsSource points;
  RunSource snapshots;  // by default, the study's solver makes them
  std::optional<int> step;
  // The solver finishes each run whose expected error (of φ, root mean square) is above this,
  // and each outside the trained box, where that figure means nothing.
  std::optional<double> tolerance;
  Path output;  // empty to have the arrays in memory
  SimulatorFactory simulator = make_simulator;
};

struct PredictResult {
  Value summary;  // "step", and "predictions": for each point its intervals and flags
  std::vector<NamedArray> arrays;
};

// Predicts the final field and its uncertainty. Never changes the study.
PredictResult predict(const PredictJob& job, Progress& progress);

}  // namespace dendrix
