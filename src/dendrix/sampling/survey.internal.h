#pragma once

#include <span>
#include <vector>

#include "dendrix/core/random.h"
#include "dendrix/design/point_set.h"
#include "dendrix/sampling/sampler.h"

namespace dendrix {

// A point in the unit cube.
using Unit = std::vector<double>;

// A visit, as strategies see it.
struct Site {
  Unit unit;
  Visit::State state;
  std::optional<RunScore> held_out;
};

// What a round knows, and the points that it has chosen so far.
class Survey {
 public:
  Survey(const ParameterSpace& space, std::span<const Visit> visits);

  const ParameterSpace& space() const { return space_; }
  // All visits but the reserved ones, and then the chosen points, as pending.
  const std::vector<Site>& sites() const { return sites_; }
  const std::vector<Point>& chosen() const { return chosen_; }

  // Chooses the point, unless the study has it already.
  bool choose(const Unit& unit);

  // Up to `count` distinct points that the study does not have, drawn evenly from the space.
  std::vector<Unit> candidates(int count, Random& random) const;

 private:
  const ParameterSpace& space_;
  PointSet used_;
  std::vector<Site> sites_;
  std::vector<Point> chosen_;
};

// Each strategy chooses until the survey has `count` points, or it finds no more.

// Algorithm 2 of Garate-Perez et al., arXiv 2603.00093.
void choose_in_hyperspheres(Survey& survey, int count, Random& random, Progress& progress);

// Spreads points evenly, but more densely where errors are expected and runs succeed.
void choose_by_demand(Survey& survey, int count, Random& random, Progress& progress);

}  // namespace dendrix
