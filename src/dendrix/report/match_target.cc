#include "dendrix/report/match_target.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "dendrix/core/keys.h"
#include "dendrix/field/distance.h"
#include "dendrix/surrogate/scores.h"

namespace dendrix {

MatchTarget MatchTarget::of_field(Field phi, const Domain& domain) {
  if (phi.grid() != domain.grid) {
    throw InputError(fmt::format("the target has the shape {}, and the study's grid is {}",
                                 phi.grid().describe(), domain.grid.describe()));
  }
  MatchTarget target;
  target.domain_ = domain;
  target.field_closeness_ = target.closeness(phi);
  target.field_ = std::move(phi);
  return target;
}

MatchTarget MatchTarget::of_measures(const Point& measures, const Domain& domain) {
  const std::vector<std::string> names(kShapeMeasureNames.begin(), kShapeMeasureNames.end());
  MatchTarget target;
  target.domain_ = domain;
  for (const auto& [name, value] : measures) {
    const std::size_t measure = read_word("the shape measure", name, names);
    const Bounds bounds = measure == kSolidFraction ? Bounds{.min = 0, .max = 1} : kNotNegative;
    target.measures_.emplace_back(measure, read_number(name, value, bounds));
  }
  return target;
}

// The signed distance, levelling off a few hundredths of the box from the interface, at no more
// nodes than a search needs.
std::vector<double> MatchTarget::closeness(const Field& phi) const {
  constexpr double kReach = 0.04, kMostNodes = 3000;
  const Grid& grid = domain_.grid;
  const double reach = std::max(1.0, kReach * std::max(grid.nx, grid.ny));
  const int stride = std::ceil(std::pow(grid.cells() / kMostNodes, 1.0 / grid.rank()));
  const Field distance = signed_distance(phi, domain_.boundary);
  std::vector<double> values;
  for (int z = 0; z < grid.nz; z += stride) {
    for (int y = 0; y < grid.ny; y += stride) {
      for (int x = 0; x < grid.nx; x += stride)
        values.push_back(std::tanh(distance(x, y, z) / reach));
    }
  }
  return values;
}

std::vector<double> MatchTarget::residual(const Field& phi, const RunTraits& traits) const {
  std::vector<double> residual;
  if (field_) {
    residual = closeness(phi);
    std::ranges::transform(residual, field_closeness_, residual.begin(), std::minus());
    return residual;
  }
  const Shape shape = measure_shape(phi, domain_, traits.origin);
  for (const auto& [measure, wanted] : measures_) {
    residual.push_back((shape[measure] - wanted) / (wanted > 0 ? wanted : 1));
  }
  return residual;
}

Value MatchTarget::compare(const Field& phi, const RunTraits& traits) const {
  Value table;
  if (field_)
    table["overlap"] = score_run(*field_, {phi, Field(phi.grid())}, domain_.boundary).overlap;
  const Shape shape = measure_shape(phi, domain_, traits.origin);
  for (std::size_t measure = 0; measure < shape.size(); ++measure) {
    table[kShapeMeasureNames[measure]] = shape[measure];
  }
  return table;
}

}  // namespace dendrix
