// Kernel herding (Chen, Welling and Smola, 2010): each new point goes where the points so far fall
// furthest short of the demand, both blurred by a kernel. Unlike the point farthest from all
// others, it does not crowd the corners of the box.

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "dendrix/sampling/demand.internal.h"

namespace dendrix {
namespace {

constexpr int kCandidates = 8192;  // at which the demand is estimated
constexpr int kShortlist = 2048;   // drawn from them in proportion to it
constexpr int kBatch = 128;        // points chosen from one shortlist
constexpr int kHand = 2048;        // points that keep away from each other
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

// The points that the next ones keep away from.
struct Crowd {
  std::vector<std::size_t> sites;  // of the survey
  std::vector<double> demand;      // at each

  // Adds every `stride`th site from `first` to before `last`.
  void add(const Survey& survey, std::size_t first, std::size_t last, std::size_t stride,
           const Demand& demand_at) {
    std::vector<Unit> units;
    for (std::size_t site = first; site < last; site += stride) {
      sites.push_back(site);
      units.push_back(survey.sites()[site].unit);
    }
    std::ranges::copy(demand_at(units), std::back_inserter(demand));
  }
};

void choose_batch(Survey& survey, int count, std::span<const Unit> candidates, const Demand& demand,
                  const Crowd& crowd) {
  const std::vector<double> at_candidates = demand(candidates);
  const Shortlist shortlist(candidates, at_candidates);

  std::vector<double> wanted(shortlist.size()), covered(shortlist.size());
  for (std::size_t index = 0; index < shortlist.size(); ++index) {
    shortlist.add_kernel(shortlist.unit(index), shortlist.weight(index), wanted);
  }
  // A run where little is wanted must not keep new points from where much is.
  const double typical =
      std::reduce(at_candidates.begin(), at_candidates.end()) / candidates.size();
  double mass = 0;
  for (std::size_t index = 0; index < crowd.sites.size(); ++index) {
    const double weight = std::min(1.0, crowd.demand[index] / typical);
    shortlist.add_kernel(survey.sites()[crowd.sites[index]].unit, weight, covered);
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

// Each point is weighed against all before it, so a large order is split into hands. The sites
// that were known are dealt out among these, and each hand evens out its own.
void choose_by_demand(Survey& survey, int count, Random& random, Progress& progress) {
  const Demand demand = estimate_demand(survey.sites());
  const std::size_t known = survey.sites().size();
  const std::size_t wanted = count - survey.chosen().size();
  const std::size_t hands = (wanted + kHand - 1) / kHand;
  for (std::size_t hand = 0; hand < hands; ++hand) {
    Crowd crowd;
    crowd.add(survey, hand, known, hands, demand);
    const std::size_t goal = known + wanted * (hand + 1) / hands;
    for (std::size_t before = survey.sites().size(); before < goal;) {
      progress.throw_if_cancelled();
      const std::vector<Unit> candidates = survey.candidates(kCandidates, random);
      if (candidates.empty()) return;
      choose_batch(survey, std::min<int>(goal - before, kBatch), candidates, demand, crowd);
      const std::size_t after = survey.sites().size();
      if (after == before) return;
      crowd.add(survey, before, after, 1, demand);
      progress.advance(after - std::exchange(before, after), {});
    }
  }
}

}  // namespace dendrix
