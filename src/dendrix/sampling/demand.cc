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

// A factor of the demand, given one row of inputs. Empty where the sites tell nothing.
using Factor = std::function<double(const Matrix&)>;

// Points that are spread evenly get a mean of 0 and a deviation of 1.
void standardise(const Unit& unit, std::span<float> row) {
  std::ranges::transform(unit, row.begin(),
                         [](double u) { return (std::clamp(u, -1.0, 2.0) - 0.5) * std::sqrt(12); });
}

// Examples of one quantity.
template <class Outcome>
struct Examples {
  std::vector<const Site*> sites;
  std::vector<Outcome> outcomes;

  void add(const Site& site, Outcome outcome) {
    sites.push_back(&site);
    outcomes.push_back(outcome);
  }
  bool vary() const {
    return std::ranges::adjacent_find(outcomes, std::not_equal_to{}) != outcomes.end();
  }
  Matrix inputs() const {
    Matrix rows(sites.size(), sites.front()->unit.size());
    for (std::size_t row = 0; row < sites.size(); ++row)
      standardise(sites[row]->unit, rows.row(row));
    return rows;
  }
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
  return [process = std::move(process)](const Matrix& input) {
    return std::pow(std::clamp(process.predict(input.values()), 0.0, 1.0), 4) + kLeastChance;
  };
}

Factor lesson_factor(std::span<const Site> sites, double negligible) {
  Examples<bool> matters;
  for (const Site& site : sites) {
    if (site.held_out) matters.add(site, site.held_out->mean_squared_error() > negligible);
  }
  if (!matters.vary()) return {};
  // The root widens a border that few runs have placed.
  return [classifier = Classifier(matters.inputs(), matters.outcomes)](const Matrix& input) {
    return std::sqrt(classifier.chance(input)) + kLeastChance;
  };
}

// The root-mean-square error. Its square would chase the few runs that no model can predict.
Factor error_factor(std::span<const Site> sites, double negligible) {
  Examples<double> log_errors;
  for (const Site& site : sites) {
    const double error = site.held_out ? site.held_out->mean_squared_error() : 0;
    if (error > negligible) log_errors.add(site, std::log(error / negligible));
  }
  if (log_errors.sites.size() < kLeastRunsForTrend || !log_errors.vary()) return {};
  GaussianProcess process;
  process.fit(log_errors.inputs(), log_errors.outcomes);
  const auto [low, high] = std::ranges::minmax(log_errors.outcomes);
  return [=, process = std::move(process)](const Matrix& input) {
    return std::exp(std::clamp(process.predict(input.values()), low, high) / 2);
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
    parallel_for(units.size(), [&](std::size_t index) {
      Matrix input(1, units[index].size());
      standardise(units[index], input.row(0));
      for (const Factor& factor : factors) demand[index] *= factor(input);
    });
    return demand;
  };
}

}  // namespace dendrix
