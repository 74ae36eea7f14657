#include "dendrix/surrogate/interval_model.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <vector>

namespace dendrix {
namespace {

using Sample = IntervalModel::Sample;

constexpr double kRoundOff = 1e-6;  // of a measure of fields in single precision
constexpr double kMostBlur = 1;     // no measure is corrected by more than a factor of e

// The blur with the least absolute error, to first order: a weighted median.
double fitted_blur(std::span<const Sample> samples) {
  std::vector<std::pair<double, double>> votes;  // a blur, and its weight
  double undecided = 0;
  for (const auto& [truth, measured, doubt] : samples) {
    if (truth * measured * doubt == 0) continue;
    votes.emplace_back(std::log(truth / measured) / doubt, truth * doubt);
    undecided += votes.back().second / 2;
  }
  if (votes.size() < kLeastRunsForFit) return 0;
  std::ranges::sort(votes);
  auto median = votes.begin();
  for (; undecided > median->second; ++median) undecided -= median->second;
  return median->first;
}

}  // namespace

IntervalModel::IntervalModel(ShapeMeasure measure, std::span<const Sample> samples)
    : measure_(measure) {
  // A model smooths over the detail that it cannot place, which shortens the outline.
  if (measure == kInterfaceLength) blur_ = fitted_blur(samples);
  margin_ = margin_of(samples);
  std::vector<Sample> present;
  std::ranges::copy_if(samples, std::back_inserter(present),
                       [](const Sample& sample) { return sample.measured > 0; });
  margin_if_present_ = present.empty() ? std::nullopt : std::optional(margin_of(present));
}

double IntervalModel::corrected(double measured, double doubt) const {
  return measured * std::exp(std::clamp(blur_ * doubt, -kMostBlur, kMostBlur));
}

Margin IntervalModel::margin_of(std::span<const Sample> samples) const {
  std::vector<double> errors, doubts;
  for (const auto& [truth, measured, doubt] : samples) {
    errors.push_back(std::abs(truth - corrected(measured, doubt)));
    doubts.push_back(doubt);
  }
  return {errors, doubts};
}

Interval IntervalModel::at(double measured, double doubt) const {
  const double best = corrected(measured, doubt);
  double margin = margin_.at(doubt);
  if (measured > 0) {
    margin = margin_if_present_ ? margin_if_present_->at(doubt) : std::max(margin, best);
  }
  margin += kRoundOff * (measure_ == kSolidFraction ? 1 : best);

  // Only values that the measure can have.
  const double low = std::max(best - margin, 0.0), high = best + margin;
  if (measure_ == kArmCount) return {std::ceil(low), best, std::floor(high)};
  return {low, best, measure_ == kSolidFraction ? std::min(high, 1.0) : high};
}

Value IntervalModel::to_value() const {
  Value table = margin_.to_value();
  table["blur"] = blur_;
  table["if_present"] = Value::List{};
  if (margin_if_present_) table["if_present"] = Value::List{margin_if_present_->to_value()};
  return table;
}

IntervalModel IntervalModel::from_value(ShapeMeasure measure, const Value& table) {
  IntervalModel model(measure);
  model.margin_if_present_ = model.margin_ = Margin::from_value(table);
  if (table.find("blur") == nullptr) return model;  // it was stored with one margin for all runs
  model.blur_ = table.at("blur").number();
  model.margin_if_present_.reset();
  for (const Value& margin : table.at("if_present").list()) {
    model.margin_if_present_ = Margin::from_value(margin);
  }
  return model;
}

}  // namespace dendrix
