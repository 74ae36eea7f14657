#include "dendrix/surrogate/circuit/sample_table.h"

#include <fmt/format.h>

#include <cmath>

#include "dendrix/core/error.h"
#include "dendrix/surrogate/moments.h"

namespace dendrix {
namespace {

// Features are often computed in single precision; a smaller share of the mean is round-off.
constexpr double kLeastRelativeDeviation = 1e-7;

void check_finite(const SampleTable& table) {
  for (std::size_t i = 0; i < table.values.size(); ++i) {
    if (std::isfinite(table.values[i])) continue;
    throw InputError(fmt::format("feature {} is {} in row {}: must be finite",
                                 table.names[i % table.width()], table.values[i],
                                 i / table.width()));
  }
}

}  // namespace

Standardizer Standardizer::fit(const SampleTable& table) {
  check_finite(table);
  auto [means, deviations] =
      column_moments<double>(table.values, table.width(), kLeastRelativeDeviation);
  return {std::move(means), std::move(deviations)};
}

SampleTable Standardizer::apply(SampleTable table) const {
  if (table.width() != means.size()) {
    throw InputError(fmt::format("the rows have {} features: must be {}, as in training",
                                 table.width(), means.size()));
  }
  check_finite(table);
  for (std::size_t row = 0; row < table.size(); ++row) {
    for (std::size_t k = 0; k < table.width(); ++k) {
      double& value = table.values[row * table.width() + k];
      value = deviations[k] > 0 ? (value - means[k]) / deviations[k] : 0;
    }
  }
  return table;
}

}  // namespace dendrix
