#include "dendrix/sampling/sampler.h"

#include <algorithm>
#include <cmath>

#include "dendrix/sampling/survey.internal.h"

namespace dendrix {

int round_size(int runs) {
  // 3n/20 is exact at the halves, where 0.15n is not.
  return std::max(1, static_cast<int>(std::nearbyint(3.0 * runs / 20)));
}

std::vector<Point> propose(Strategy strategy, const ParameterSpace& space,
                           std::span<const Visit> visits, int count, std::uint64_t seed,
                           Progress& progress) {
  progress.begin("Choosing points", count);
  Survey survey(space, visits);
  Random random(seed, "propose", survey.sites().size());
  if (strategy == Strategy::kHypersphere) choose_in_hyperspheres(survey, count, random, progress);
  // Also finishes what hyperspheres cannot do: they need a scored run and a range.
  if (std::ssize(survey.chosen()) < count) choose_by_demand(survey, count, random, progress);
  return survey.chosen();
}

}  // namespace dendrix
