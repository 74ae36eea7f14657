#include "dendrix/surrogate/conformal.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace dendrix {
namespace {

constexpr double kFloorShare = 0.2;  // of the mean doubt

// The value that a new score stays within, with a chance of kCoverage.
double covering_score(std::vector<double> scores) {
  std::ranges::sort(scores);
  const double count = scores.size();
  const auto rank = static_cast<std::size_t>(std::ceil(kCoverage * (count + 1) - 1e-9));
  if (rank <= scores.size()) return scores[rank - 1];
  // Under nine runs no rank is high enough. This is exact for scores with an exponential tail.
  const double sum = std::reduce(scores.begin(), scores.end());
  return std::max(scores.back(), sum * (std::pow(1 - kCoverage, -1 / count) - 1));
}

// The power under which the errors are most likely, if each is exponential with that scale.
double likeliest_power(std::span<const double> errors, std::span<const double> doubts,
                       double floor) {
  const auto cost = [&](double power) {
    double scores = 0, logarithms = 0;
    for (std::size_t run = 0; run < errors.size(); ++run) {
      scores += errors[run] / std::pow(doubts[run] + floor, power);
      logarithms += std::log(doubts[run] + floor);
    }
    return std::log(scores + 1e-300) + power * logarithms / errors.size();
  };
  return std::ranges::min({0.0, 0.5, 1.0, 1.5, 2.0}, {}, cost);
}

}  // namespace

Margin::Margin(std::span<const double> errors, std::span<const double> doubts)
    : floor_(kFloorShare * std::reduce(doubts.begin(), doubts.end()) / doubts.size() + 1e-9),
      power_(errors.size() < kLeastRunsForFit ? 0 : likeliest_power(errors, doubts, floor_)),
      factor_(1) {
  std::vector<double> scores(errors.size());
  std::ranges::transform(errors, doubts, scores.begin(),
                         [&](double error, double doubt) { return error / at(doubt); });
  factor_ = covering_score(std::move(scores));
}

double Margin::at(double doubt) const { return factor_ * std::pow(doubt + floor_, power_); }

Value Margin::to_value() const {
  return Value::Table{{"floor", floor_}, {"power", power_}, {"factor", factor_}};
}

Margin Margin::from_value(const Value& table) {
  Margin margin;
  margin.floor_ = table.at("floor").number();
  margin.power_ = table.at("power").number();
  margin.factor_ = table.at("factor").number();
  return margin;
}

}  // namespace dendrix
