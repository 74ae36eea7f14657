#include <cmath>

#include "dendrix/sampling/demand.internal.h"

namespace dendrix {

std::vector<double> estimate_demand(std::span<const Site> sites, std::span<const Unit> places) {
  std::vector<double> demand;
  for (const Unit& place : places) {
    double good = 1e-9, all = 1e-9;
    for (const Site& site : sites) {
      if (site.state == Visit::State::kPending) continue;
      double squared = 1e-9;
      for (std::size_t axis = 0; axis < place.size(); ++axis) {
        squared += (site.unit[axis] - place[axis]) * (site.unit[axis] - place[axis]);
      }
      const double weight = std::pow(squared, -3);
      all += weight;
      if (site.state == Visit::State::kFinished) good += weight;
    }
    demand.push_back(std::pow(good / all, 3) + 1e-3);
  }
  return demand;
}

}  // namespace dendrix
