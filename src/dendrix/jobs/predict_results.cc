#include "dendrix/jobs/predict_results.internal.h"

namespace dendrix {

std::vector<NamedArray> result_arrays(std::span<const PointResult> results, bool has_point_axis) {
  const ArrayShape one_each = has_point_axis ? ArrayShape{results.size()} : ArrayShape{};
  ArrayShape three_each = one_each;
  three_each.push_back(3);
  std::vector<NamedArray> arrays;
  for (std::size_t measure = 0; measure < kShapeMeasureNames.size(); ++measure) {
    std::vector<double> values;
    for (const PointResult& result : results) {
      const auto [low, best, high] = result.shape[measure];
      values.insert(values.end(), {low, best, high});
    }
    arrays.push_back({std::string(kShapeMeasureNames[measure]), three_each, std::move(values)});
  }
  std::vector<double> errors;
  std::vector<std::int32_t> outside, solved;
  for (const PointResult& result : results) {
    errors.push_back(result.expected_error);
    outside.push_back(result.outside.empty() ? 0 : 1);
    solved.push_back(result.solved ? 1 : 0);
  }
  arrays.push_back({"expected_error", one_each, std::move(errors)});
  arrays.push_back({"outside", one_each, std::move(outside)});
  arrays.push_back({"solved", one_each, std::move(solved)});
  return arrays;
}

Value result_rows(std::span<const Point> points, std::span<const PointResult> results) {
  Value::List rows;
  for (const PointResult& result : results) {
    Value row = Value::Table{{"parameters", points[rows.size()].to_value()}};
    for (std::size_t measure = 0; measure < kShapeMeasureNames.size(); ++measure) {
      const auto [low, best, high] = result.shape[measure];
      row[kShapeMeasureNames[measure]] = Value::List{low, best, high};
    }
    row["expected_error"] = result.expected_error;
    row["outside"] = Value::list_of(result.outside);
    row["solved"] = result.solved;
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace dendrix
