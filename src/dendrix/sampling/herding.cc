// Kernel herding (Chen, Welling and Smola, 2010): each new point goes where the points so far fall
// furthest short of the demand, both blurred by a kernel. Unlike the point farthest from all
// others, it does not crowd the corners of the box.

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "dendrix/sampling/demand.internal.h"

namespace dendrix {
namespace {

constexpr int kCandidates = 8192;  // at which the demand is estimated
constexpr int kShortlist = 2048;   // drawn from them in proportion to it
constexpr int kBatch = 128;        // points chosen from one shortlist
// Below 1, so that points at opposite ends of one axis still see each other along the rest.
constexpr float kKernelSlope = 0.7F;

// The candidates to choose from, which also stand for the demand.
class Shortlist {
 public:
  // Systematic sampling: a candidate in high demand is listed once, with more weight.
  Shortlist(std::span<const Unit> candidates, std::span<const double> demand)
      : columns_(candidates.front().size()) {
    const double share = std::reduce(demand.begin(), demand.end()) / kShortlist;
    double passed = 0.5;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
      passed += demand[index] / share;
      const double draws = std::floor(passed);
      if (draws == 0) continue;
      passed -= draws;
      units_.push_back(&candidates[index]);
      weights_.push_back(draws / kShortlist);
      for (std::size_t axis = 0; axis < columns_.size(); ++axis) {
        columns_[axis].push_back(static_cast<float>(candidates[index][axis]));
      }
    }
  }

  std::size_t size() const { return units_.size(); }
  const Unit& unit(std::size_t index) const { return *units_[index]; }
  double weight(std::size_t index) const { return weights_[index]; }

  // Adds `weight` times the kernel between `unit` and each candidate to `totals`. The kernel is a
  // product over the axes, so that gaps in the view along any few of them count.
  void add_kernel(const Unit& unit, double weight, std::vector<double>& totals) const {
    std::vector<float> products(size(), 1);
    for (std::size_t axis = 0; axis < columns_.size(); ++axis) {
      const auto at = static_cast<float>(std::clamp(unit[axis], 0.0, 1.0));
      for (std::size_t index = 0; index < size(); ++index) {
        products[index] *= 1 - kKernelSlope * std::abs(columns_[axis][index] - at);
      }
    }
    for (std::size_t index = 0; index < size(); ++index) totals[index] += weight * products[index];
  }

 private:
  std::vector<const Unit*> units_;
  std::vector<double> weights_;
  std::vector<std::vector<float>> columns_;
};

// `at_sites` is the demand at each of the survey's sites.
void choose_batch(Survey& survey, int count, std::span<const Unit> candidates, const Demand& demand,
                  std::span<const double> at_sites) {
  std::vector<double> at_candidates(candidates.size());
  std::ranges::transform(candidates, at_candidates.begin(), demand);
  const Shortlist shortlist(candidates, at_candidates);

  std::vector<double> wanted(shortlist.size()), covered(shortlist.size());
  for (std::size_t index = 0; index < shortlist.size(); ++index) {
    shortlist.add_kernel(shortlist.unit(index), shortlist.weight(index), wanted);
  }
  // A run where little is wanted must not keep new points from where much is.
  const double typical =
      std::reduce(at_candidates.begin(), at_candidates.end()) / candidates.size();
  double mass = 0;
  for (std::size_t index = 0; index < at_sites.size(); ++index) {
    const double weight = std::min(1.0, at_sites[index] / typical);
    shortlist.add_kernel(survey.sites()[index].unit, weight, covered);
    mass += weight;
  }
  std::vector<double> shortfall(shortlist.size());
  for (int turn = 0; turn < count && turn < std::ssize(shortfall); ++turn) {
    ++mass;
    std::ranges::transform(wanted, covered, shortfall.begin(),
                           [&](double want, double have) { return mass * want - have; });
    const std::size_t best = std::ranges::max_element(shortfall) - shortfall.begin();
    survey.choose(shortlist.unit(best));
    shortlist.add_kernel(shortlist.unit(best), 1, covered);
    covered[best] = std::numeric_limits<double>::infinity();
  }
}

}  // namespace

void choose_by_demand(Survey& survey, int count, Random& random) {
  const Demand demand = estimate_demand(survey.sites());
  std::vector<double> at_sites;
  while (std::ssize(survey.chosen()) < count) {
    while (at_sites.size() < survey.sites().size()) {
      at_sites.push_back(demand(survey.sites()[at_sites.size()].unit));
    }
    const int before = static_cast<int>(survey.chosen().size());
    const std::vector<Unit> candidates = survey.candidates(kCandidates, random);
    if (candidates.empty()) return;
    choose_batch(survey, std::min(count - before, kBatch), candidates, demand, at_sites);
    if (std::ssize(survey.chosen()) == before) return;
  }
}

}  // namespace dendrix
