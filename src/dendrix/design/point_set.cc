#include "dendrix/design/point_set.h"

#include <numeric>

#include "dendrix/design/design.h"

namespace dendrix {
namespace {

// A range so narrow that it holds only a few doubles must not be drawn from for ever.
constexpr int kMaxRepeats = 1000;

// The combination of choices with this number, in a space without ranges.
Point combination(const ParameterSpace& space, std::size_t number) {
  std::vector<double> unit(space.dimensions());
  for (std::size_t axis = 0; axis < unit.size(); ++axis) {
    const std::size_t choices = space.axis(axis).choices.size();
    unit[axis] = (number % choices + 0.5) / choices;
    number /= choices;
  }
  return space.from_unit(unit);
}

}  // namespace

std::vector<double> PointSet::values_of(const Point& point) const {
  std::vector<double> values(space_.dimensions());
  for (std::size_t axis = 0; axis < values.size(); ++axis) {
    values[axis] = point.at(space_.axis(axis).name);
  }
  return values;
}

bool PointSet::insert(const Point& point) { return used_.insert(values_of(point)).second; }

std::vector<Point> PointSet::draw(int count, Random& random) const {
  std::vector<Point> points;
  PointSet drawn(space_);
  const auto offer = [&](Point point) {
    const bool is_new = !used_.contains(values_of(point)) && drawn.insert(point);
    if (is_new) points.push_back(std::move(point));
    return is_new;
  };
  const double available = distinct_points(space_);
  if (available < 2.0 * (used_.size() + count)) {
    // Blind draws would mostly repeat, and could not tell when none is left.
    std::vector<std::size_t> numbers(static_cast<std::size_t>(available));
    std::iota(numbers.begin(), numbers.end(), 0);
    random.shuffle(numbers);
    for (std::size_t i = 0; i < numbers.size() && std::ssize(points) < count; ++i) {
      offer(combination(space_, numbers[i]));
    }
    return points;
  }
  std::vector<double> unit(space_.dimensions());
  for (int repeats = 0; std::ssize(points) < count && repeats < kMaxRepeats;) {
    for (double& coordinate : unit) coordinate = random.uniform();
    repeats = offer(space_.from_unit(unit)) ? 0 : repeats + 1;
  }
  return points;
}

}  // namespace dendrix
