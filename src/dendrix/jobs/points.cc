#include "dendrix/jobs/points.h"

#include <fmt/format.h>

#include <algorithm>

#include "dendrix/io/table.h"

namespace dendrix {

std::vector<Point> read_rows(const PointsSource& source, std::vector<std::string> names,
                             const std::function<void(const Point&)>& check) {
  if (source.points || source.table.empty()) {
    std::vector<Point> rows = source.points.value_or(std::vector{Point()});
    read_whole("the number of points", rows.size(), 1, kMaxPoints);
    if (check) std::ranges::for_each(rows, check);
    return rows;
  }
  if (!names.empty()) names.emplace_back(kRunColumn);
  return read_points(source.table, names, check);
}

std::vector<Point> complete_rows(const Settings& settings, std::span<const Point> rows,
                                 const Point& picked) {
  std::vector<Point> points;
  for (const Point& row : rows) {
    Point given = without_run_number(row);
    for (const auto& [name, value] : picked) {
      if (given.find(name)) {
        throw InputError(
            fmt::format("{} is given both by the points and by itself: leave out one", name));
      }
      given.set(name, value);
    }
    for (const auto& [name, value] : given) read_number(name, value);
    points.push_back(settings.complete(given));
  }
  return points;
}

Point without_run_number(const Point& row) {
  Point point;
  for (const auto& [name, value] : row) {
    if (name != kRunColumn) point.set(name, value);
  }
  return point;
}

}  // namespace dendrix
