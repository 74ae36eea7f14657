#include "dendrix/design/design.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "dendrix/design/hypercube.internal.h"
#include "dendrix/design/point_set.h"

namespace dendrix {
namespace {

// By DesignMethod. The optimisers look at every pair of points.
constexpr std::array kMostPoints{100'000, 10'000, kMaxPoints};

Hypercube arrange(std::span<const int> level_counts, int count, DesignMethod method,
                  std::uint64_t seed, Progress& progress) {
  const bool all_alike = level_counts.size() == 1 || count == 2;
  if (method == DesignMethod::kRandom || all_alike) {
    Random random(seed, "design");
    return random_hypercube(level_counts, count, random);
  }
  return method == DesignMethod::kAnneal ? anneal_hypercube(level_counts, count, seed, progress)
                                         : swarm_hypercube(level_counts, count, seed, progress);
}

double unit_of(const Parameter& parameter, const Column& column, int point) {
  const double share = column.levels[point] / (column.level_count - 1.0);
  if (parameter.is_range()) return share;
  const double choices = parameter.choices.size();
  return (std::round(share * (choices - 1)) + 0.5) / choices;
}

}  // namespace

double distinct_points(const ParameterSpace& space) {
  double count = 1;
  for (const Parameter& parameter : space.parameters()) {
    if (parameter.is_range()) return std::numeric_limits<double>::infinity();
    count *= parameter.choices.size();
  }
  return count;
}

void check_design(const ParameterSpace& space, int count, DesignMethod method) {
  const auto index = static_cast<std::size_t>(method);
  if (count < 1 || count > kMostPoints[index]) {
    throw InputError(fmt::format(
        "a design of {} points: sampling.design = \"{}\" takes from 1 to {}{}", count,
        kDesignMethodNames[index], kMostPoints[index],
        method == DesignMethod::kRandom ? "" : fmt::format(", and \"random\" to {}", kMaxPoints)));
  }
  if (count > distinct_points(space)) {
    throw InputError(fmt::format(
        "a design of {} points: [parameters] has no range, and its values combine into only {}; "
        "ask for no more than that, or give a parameter a range",
        count, distinct_points(space)));
  }
}

std::vector<Point> make_design(const ParameterSpace& space, int count, DesignMethod method,
                               std::uint64_t seed, Progress& progress) {
  check_design(space, count, method);
  std::vector<double> unit(space.dimensions(), 0.5);
  if (count == 1) return {space.from_unit(unit)};

  std::vector<int> level_counts;
  for (std::size_t axis = 0; axis < unit.size(); ++axis) {
    const int choices = static_cast<int>(space.axis(axis).choices.size());
    level_counts.push_back(space.axis(axis).is_range() ? count : std::min(choices, count));
  }
  const Hypercube cube = arrange(level_counts, count, method, seed, progress);

  std::vector<Point> points;
  PointSet distinct(space);
  for (int point = 0; point < count; ++point) {
    for (std::size_t axis = 0; axis < unit.size(); ++axis) {
      unit[axis] = unit_of(space.axis(axis), cube.columns[axis], point);
    }
    if (!distinct.insert(points.emplace_back(space.from_unit(unit)))) {
      throw InputError(fmt::format(
          "a design of {} points: the ranges in [parameters] are too narrow to hold that many",
          count));
    }
  }
  Random(seed, "order").shuffle(points);  // so that the first few already span the box
  return points;
}

std::vector<Point> fresh_points(const ParameterSpace& space, int count,
                                std::span<const Point> taken, std::uint64_t seed) {
  PointSet used(space);
  for (const Point& point : taken) used.insert(point);
  Random random(seed, "fresh points");
  return used.draw(count, random);
}

}  // namespace dendrix
