#include "dendrix/report/chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace dendrix {
namespace {

// The plot's edges within the 360×260 view box of page.html.
constexpr double kLeft = 68, kRight = 338, kTop = 10, kBottom = 214;

// Relative SVG paths about a point: a circle, a triangle, a cross, a square, a diamond, a plus.
constexpr std::array kMarks{"m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
                            "m0-4l3.5 6h-7z",
                            "m-3-3l6 6m0-6l-6 6",
                            "m-2.5-2.5h5v5h-5z",
                            "m0-4l4 4-4 4-4-4z",
                            "m-4 0h8m-4-4v8"};

// Beyond these, the arithmetic of ticks overflows or underflows.
constexpr double kLargestDrawn = 1e300, kSmallestDrawn = 1e-300;

bool is_drawn(const std::array<double, 2>& point) {
  return std::abs(point[0]) <= kLargestDrawn && std::abs(point[1]) <= kLargestDrawn;
}

class Axis {
 public:
  Axis(const Chart& chart, int coordinate, double from, double to) : from_(from), to_(to) {
    std::vector<double> values;
    for (const Series& series : chart.series) {
      for (const auto& point : series.points) {
        if (is_drawn(point)) values.push_back(point[coordinate]);
      }
    }
    if (values.empty()) values = {0, 1};
    ticks_ = axis_ticks(std::ranges::min(values), std::ranges::max(values));
  }

  double place(double value) const {
    return std::lerp(from_, to_, (value - ticks_.front()) / (ticks_.back() - ticks_.front()));
  }

  Value ticks() const {
    Value::List ticks;
    for (const double tick : ticks_) {
      ticks.emplace_back(Value::Table{{"at", fmt::format("{:.1f}", place(tick))},
                                      {"label", fmt::format("{:g}", tick)}});
    }
    return ticks;
  }

 private:
  double from_;
  double to_;
  std::vector<double> ticks_;
};

}  // namespace

std::vector<double> axis_ticks(double low, double high) {
  const double size = std::max(std::abs(low), std::abs(high));
  if (high - low <= 1e-5 * size || size < kSmallestDrawn) {
    const double margin = size < kSmallestDrawn ? 1 : size / 10;
    low -= margin;
    high += margin;
  }
  const double least = (high - low) / 5, decade = std::pow(10, std::floor(std::log10(least)));
  double step = 10 * decade;
  for (const double factor : {5, 2, 1}) step = factor * decade >= least ? factor * decade : step;
  std::vector<double> ticks;
  const auto last = std::llround(std::ceil(high / step));
  for (auto index = std::llround(std::floor(low / step)); index <= last; ++index) {
    ticks.push_back(index * step);
  }
  return ticks;
}

Value lay_out(const Chart& chart) {
  const Axis x(chart, 0, kLeft, kRight), y(chart, 1, kBottom, kTop);
  Value::List drawn;
  for (std::size_t index = 0; index < chart.series.size(); ++index) {
    const Series& series = chart.series[index];
    if (series.points.empty()) continue;
    const std::string mark = series.marks ? kMarks[index % kMarks.size()] : "";
    std::string line, marks;
    for (const auto& point : series.points) {
      if (!is_drawn(point)) continue;
      const std::string at = fmt::format("{:.1f} {:.1f}", x.place(point[0]), y.place(point[1]));
      if (series.line) line += (line.empty() ? "M" : "L") + at;
      if (series.marks) marks += fmt::format("M{}{}", at, mark);
    }
    drawn.emplace_back(Value::Table{{"name", series.name},
                                    {"colour", index % kMarks.size()},
                                    {"line", line},
                                    {"marks", marks},
                                    {"key", (series.line ? "M0 6h20M10 6" : "M10 6") + mark}});
  }
  return Value::Table{{"title", chart.title},     {"x_label", chart.x_label},
                      {"y_label", chart.y_label}, {"x_ticks", x.ticks()},
                      {"y_ticks", y.ticks()},     {"series", drawn}};
}

}  // namespace dendrix
