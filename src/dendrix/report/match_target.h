#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "dendrix/data/run.h"
#include "dendrix/field/shape.h"

namespace dendrix {

// The crystal that is wanted: a field, or values of some shape measures.
class MatchTarget {
 public:
  // These throw InputError for a field of another grid, or a name that is not a shape measure.
  static MatchTarget of_field(Field phi, const Domain& domain);
  static MatchTarget of_measures(const Point& measures, const Domain& domain);

  // How a crystal differs from it: in the distance to the interface at each node, which tells a
  // search which way to go even where two solids do not overlap; or in each measure, relatively.
  std::vector<double> residual(const Field& phi, const RunTraits& traits) const;

  // The crystal's shape measures, and for a field its "overlap" with it.
  Value compare(const Field& phi, const RunTraits& traits) const;

 private:
  std::vector<double> closeness(const Field& phi) const;

  Domain domain_;
  std::optional<Field> field_;
  std::vector<double> field_closeness_;
  std::vector<std::pair<std::size_t, double>> measures_;  // by ShapeMeasure
};

}  // namespace dendrix
