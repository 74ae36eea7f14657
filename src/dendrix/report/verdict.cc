#include "dendrix/report/verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace dendrix {
namespace {

// The parameter that the held-out errors follow most, if they follow it beyond chance.
std::string weakest_parameter(const Study& study, const Scoring& scoring) {
  std::map<std::string_view, const Point*> points;
  for (const Entry& entry : study.manifest().entries) points[entry.name] = &entry.point;
  std::vector<double> errors;
  errors.reserve(scoring.runs.size());
  for (const Assessment& run : scoring.assessments)
    errors.push_back(run.model.mean_squared_error());

  std::string sentence = "No one parameter explains which runs it gets wrong.";
  double strongest = 2.5 / std::sqrt(errors.size());  // standard errors, since several are tried
  for (const std::string& name : study.settings().space.names()) {
    std::vector<double> values;
    values.reserve(scoring.runs.size());
    for (const std::string& run : scoring.runs) values.push_back(points.at(run)->at(name));
    const double correlation = rank_correlation(values, errors).value_or(0);
    if (std::abs(correlation) <= strongest) continue;
    strongest = std::abs(correlation);
    sentence = fmt::format("It is weakest at {} {} (rank correlation {:+.2f} with a run's error).",
                           correlation > 0 ? "high" : "low", name, correlation);
  }
  return sentence;
}

}  // namespace

std::string judge_accuracy(const Value& summary) {
  const double error = summary.at("mse").number();
  const double baseline = summary.at("mse_persistence").number();
  const std::string comparison =
      error < baseline
          ? fmt::format("removes {:.1f}% of the squared error of", 100 * (1 - error / baseline))
          : "is no better than";
  return fmt::format(
      "The {} model {} persistence, which {}: R² is {:.3f} against {:.3f}, on {} {} runs.",
      summary.at("model").text(), comparison,
      summary.at("snapshots").list().empty() ? "predicts no growth" : "repeats the last snapshot",
      summary.at("r2").number(), summary.at("r2_persistence").number(),
      summary.at("scored_runs").whole(),
      summary.at("scored_on").text() == "test" ? "fresh" : "held-out");
}

std::string judge_weakness(const Study& study, const ModelRecord& record) {
  std::array<double, 3> by_zone{};
  for (const Assessment& run : record.headline().assessments) {
    std::ranges::transform(by_zone, run.model.squared_error, by_zone.begin(), std::plus());
  }
  const auto worst = std::ranges::max_element(by_zone);
  if (*worst == 0) return "It made no error on these runs.";
  return fmt::format("{:.0f}% of its squared error lies in the {}. {}",
                     100 * *worst / (by_zone[0] + by_zone[1] + by_zone[2]),
                     kZoneNames[worst - by_zone.begin()],
                     weakest_parameter(study, record.held_out));
}

std::string judge_more_runs(std::span<const CurvePoint> curve) {
  if (curve.size() < 2) {
    return "Whether more runs would help cannot be told from one size: a larger sampling.budget, "
           "or "
           "more imported runs, will show it.";
  }
  const CurvePoint& last = curve.back();
  const CurvePoint& earlier = *std::ranges::min_element(
      curve.first(curve.size() - 1), {},
      [&](const CurvePoint& point) { return std::abs(2 * point.runs - last.runs); });
  const double before = 1 - earlier.r2, now = 1 - last.r2;
  // Errors fall as a power of the runs. Below this one, twice the runs gain under a fifth.
  constexpr double kWorthwhilePower = 0.32;
  const bool helps = now < before * std::pow(1.0 * earlier.runs / last.runs, kWorthwhilePower);
  return fmt::format(
      "More runs would {}: from {} to {} runs, held-out 1 − R² went from {:.3g} to {:.3g}.",
      helps ? "probably help" : "probably help little", earlier.runs, last.runs, before, now);
}

}  // namespace dendrix
