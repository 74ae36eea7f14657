#include <algorithm>
#include <cmath>
#include <limits>

#include "dendrix/sampling/survey.internal.h"

namespace dendrix {
namespace {

// Half the distance to the nearest other site, and at most half the cube's diagonal.
double ball_radius(const Unit& centre, std::span<const Site> sites) {
  double nearest = centre.size();
  for (const Site& site : sites) {
    double squared = 0;
    for (std::size_t axis = 0; axis < centre.size(); ++axis) {
      squared += (site.unit[axis] - centre[axis]) * (site.unit[axis] - centre[axis]);
    }
    if (squared > 0) nearest = std::min(nearest, squared);
  }
  return std::sqrt(nearest) / 2;
}

// Uniform in the part of the ball that lies in the cube, with the centre's choices. Drawing from
// the whole ball would hardly ever land there in many dimensions, so this is a Gibbs sampler: each
// coordinate in turn is drawn evenly from what the others leave it.
Unit draw_in_ball(const ParameterSpace& space, const Unit& centre, double radius, Random& random) {
  constexpr int kSweeps = 100;
  Unit unit = centre;
  double squared = 0;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (std::size_t axis = 0; axis < unit.size(); ++axis) {
      if (!space.axis(axis).is_range()) continue;
      squared -= std::pow(unit[axis] - centre[axis], 2);
      const double room = std::sqrt(std::max(radius * radius - squared, 0.0));
      unit[axis] = std::lerp(std::max(centre[axis] - room, 0.0), std::min(centre[axis] + room, 1.0),
                             random.uniform());
      squared += std::pow(unit[axis] - centre[axis], 2);
    }
  }
  return unit;
}

}  // namespace

void choose_in_hyperspheres(Survey& survey, int count, Random& random, Progress& progress) {
  const std::vector<Site> sites = survey.sites();  // the round's own points do not shrink the balls
  std::vector<const Site*> centres;
  for (const Site& site : sites) {
    const bool in_cube = std::ranges::all_of(site.unit, [](double u) { return u >= 0 && u <= 1; });
    if (site.held_out && in_cube) centres.push_back(&site);
  }
  std::ranges::stable_sort(centres, std::greater{},
                           [](const Site* site) { return site->held_out->uncertainty; });
  if (centres.empty()) return;
  for (int turn = 0; turn < count; ++turn) {
    const Unit& centre = centres[turn % centres.size()]->unit;
    survey.choose(draw_in_ball(survey.space(), centre, ball_radius(centre, sites), random));
    progress.tick();
  }
}

}  // namespace dendrix
