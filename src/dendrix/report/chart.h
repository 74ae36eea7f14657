#pragma once

#include <array>
#include <string>
#include <vector>

#include "dendrix/core/value.h"

namespace dendrix {

struct Series {
  std::string name;
  std::vector<std::array<double, 2>> points;
  bool line = false;  // joins the points
  bool marks = true;
};

// Series differ in both colour and mark. An empty one keeps its place in that order, unseen.
struct Chart {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<Series> series;
};

// Round numbers that span from `low` to `high`: three to seven of them, ascending.
std::vector<double> axis_ticks(double low, double high);

// Ticks and SVG paths, in the coordinates of the page's template. Leaves out NaN and vast points.
Value lay_out(const Chart& chart);

}  // namespace dendrix
