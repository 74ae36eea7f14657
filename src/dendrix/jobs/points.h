#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "dendrix/study/settings.h"

namespace dendrix {

// The column of a points table that numbers its runs, for {run} in file names.
inline constexpr const char* kRunColumn = "run";

// Several points, from a table or from memory. With neither, a job has one point and its arrays
// have no axis for points.
struct PointsSource {
  Path table;
  std::optional<std::vector<Point>> points;

  bool is_given() const { return !table.empty() || points; }
};

// The rows as they are given; or one empty row. With no `names`, any are taken. `check` sees each
// row in turn, and what it refuses in a table gains the line.
std::vector<Point> read_rows(const PointsSource& source, std::vector<std::string> names,
                             const std::function<void(const Point&)>& check = {});

// Each row with every parameter of the study. `picked` gives values that hold for all rows.
std::vector<Point> complete_rows(const Settings& settings, std::span<const Point> rows,
                                 const Point& picked);

Point without_run_number(const Point& row);

}  // namespace dendrix
