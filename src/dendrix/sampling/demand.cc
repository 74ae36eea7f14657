// Demand is the product of three estimates: that a run succeeds, that it leaves anything to learn,
// and how large the model's error on it is.

#include <algorithm>
#include <cmath>
#include <functional>

#include "dendrix/core/parallel.h"
#include "dendrix/sampling/demand.internal.h"
#include "dendrix/surrogate/front/classifier.h"
#include "dendrix/surrogate/front/gaussian_process.h"

namespace dendrix {
namespace {

// Of the mean error: a run with less, such as a melted seed, teaches nothing.
constexpr double kNegligibleError = 1e-3;
// No estimate is sure enough to rule a place out.
constexpr double kLeastChance = 0.005;
constexpr std::size_t kLeastRunsForTrend = 10;
constexpr std::size_t kAtOnce = 64;  // places, whose similarities to the runs then fit the cache

// A factor of the demand, for each row of inputs. Empty where the sites tell nothing.
using Factor = std::function<std::vector<double>(const Matrix&)>;

template <class Function>
std::vector<double> mapped(std::vector<double> values, const Function& function) {
  std::ranges::transform(values, values.begin(), function);
  return values;
}

// Points that are spread evenly get a mean of 0 and a deviation of 1.
Matrix standardised(std::span<const Unit> units) {
  Matrix rows(units.size(), units.front().size());
  for (std::size_t row = 0; row < units.size(); ++row) {
    std::ranges::transform(units[row], rows.row(row).begin(), [](double u) {
      return (std::clamp(u, -1.0, 2.0) - 0.5) * std::sqrt(12);
    });
  }
  return rows;
}

// Examples of one quantity.
template <class Outcome>
struct Examples {
  std::vector<Unit> units;
  std::vector<Outcome> outcomes;

  void add(const Site& site, Outcome outcome) {
    units.push_back(site.unit);
    outcomes.push_back(outcome);
  }
  bool vary() const {
    return std::ranges::adjacent_find(outcomes, std::not_equal_to{}) != outcomes.end();
  }
  Matrix inputs() const { return standardised(units); }
};

// Regions that fail may have any shape, which suits regression better than the classifier.
Factor success_factor(std::span<const Site> sites) {
  Examples<double> finished;
  for (const Site& site : sites) {
    if (site.state != Visit::State::kPending)
      finished.add(site, site.state == Visit::State::kFinished);
  }
  if (!finished.vary()) return {};
  GaussianProcess process;
  process.fit(finished.inputs(), finished.outcomes);
  return [process = std::move(process)](const Matrix& inputs) {
    return mapped(process.predict(inputs), [](double chance) {
      return std::pow(std::clamp(chance, 0.0, 1.0), 4) + kLeastChance;
    });
  };
}

Factor lesson_factor(std::span<const Site> sites, double negligible) {
  Examples<bool> matters;
  for (const Site& site : sites) {
    if (site.held_out) matters.add(site, site.held_out->mean_squared_error() > negligible);
  }
  if (!matters.vary()) return {};
  // The root widens a border that few runs have placed.
  return [classifier = Classifier(matters.inputs(), matters.outcomes)](const Matrix& inputs) {
    return mapped(classifier.chances(inputs),
                  [](double chance) { return std::sqrt(chance) + kLeastChance; });
  };
}

// The root-mean-square error. Its square would chase the few runs that no model can predict.
Factor error_factor(std::span<const Site> sites, double negligible) {
  Examples<double> log_errors;
  for (const Site& site : sites) {
    const double error = site.held_out ? site.held_out->mean_squared_error() : 0;
    if (error > negligible) log_errors.add(site, std::log(error / negligible));
  }
  if (log_errors.units.size() < kLeastRunsForTrend || !log_errors.vary()) return {};
  GaussianProcess process;
  process.fit(log_errors.inputs(), log_errors.outcomes);
  const auto [low, high] = std::ranges::minmax(log_errors.outcomes);
  return [=, process = std::move(process)](const Matrix& inputs) {
    return mapped(process.predict(inputs),
                  [=](double log_error) { return std::exp(std::clamp(log_error, low, high) / 2); });
  };
}

double mean_error(std::span<const Site> sites) {
  double sum = 0, count = 0;
  for (const Site& site : sites) {
    if (!site.held_out) continue;
    sum += site.held_out->mean_squared_error();
    ++count;
  }
  return count > 0 ? sum / count : 0;
}

}  // namespace

Demand estimate_demand(std::span<const Site> sites) {
  const double negligible = kNegligibleError * mean_error(sites);
  std::vector factors{success_factor(sites), lesson_factor(sites, negligible),
                      error_factor(sites, negligible)};
  std::erase(factors, nullptr);
  return [factors = std::move(factors)](std::span<const Unit> units) {
    std::vector<double> demand(units.size(), 1);
    parallel_for((units.size() + kAtOnce - 1) / kAtOnce, [&](std::size_t chunk) {
      const std::size_t first = chunk * kAtOnce;
      const Matrix inputs =
          standardised(units.subspan(first, std::min(kAtOnce, units.size() - first)));
      for (const Factor& factor : factors) {
        for (std::size_t index = first; const double value : factor(inputs))
          demand[index++] *= value;
      }
    });
    return demand;
  };
}

}  // namespace dendrix
