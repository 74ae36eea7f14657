#pragma once

#include <set>
#include <span>
#include <vector>

#include "dendrix/core/random.h"
#include "dendrix/design/parameter_space.h"

namespace dendrix {

// The points of a space that are already used, and a source of unused ones.
class PointSet {
 public:
  explicit PointSet(const ParameterSpace& space) : space_(space) {}

  // Returns whether the point is new.
  bool insert(const Point& point);

  // Draws `count` distinct unused points evenly from the space. Fewer if it has no more.
  std::vector<Point> draw(int count, Random& random) const;

 private:
  std::vector<double> values_of(const Point& point) const;

  const ParameterSpace& space_;
  std::set<std::vector<double>> used_;  // the values along each axis
};

}  // namespace dendrix
