#pragma once

#include <span>
#include <string>
#include <vector>

#include "dendrix/io/field_writer.h"
#include "dendrix/surrogate/calibration.h"

namespace dendrix {

// What `predict` says of one point, beside its fields.
struct PointResult {
  std::array<Interval, kShapeMeasureNames.size()> shape;
  double expected_error = 0;         // of the model, even if the solver then finished the run
  std::vector<std::string> outside;  // the parameters that leave the trained box
  bool solved = false;
};

// As datasets: [3] for each shape measure, then "expected_error", "outside" and "solved".
std::vector<NamedArray> result_arrays(std::span<const PointResult> results, bool has_point_axis);

// As a list of tables with the same names.
Value result_rows(std::span<const Point> points, std::span<const PointResult> results);

}  // namespace dendrix
