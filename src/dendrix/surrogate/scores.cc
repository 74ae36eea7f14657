#include "dendrix/surrogate/scores.h"

#include <algorithm>
#include <numeric>

#include "dendrix/field/distance.h"

namespace dendrix {
namespace {

// Variances and squared errors of φ below this are round-off.
constexpr double kNegligible = 1e-10;

double total(const std::array<double, 3>& zones) { return zones[0] + zones[1] + zones[2]; }

double overlap(const Field& a, const Field& b) {
  std::size_t both = 0, either = 0;
  for (std::size_t cell = 0; cell < a.size(); ++cell) {
    both += static_cast<int>(a[cell] > 0.5F && b[cell] > 0.5F);
    either += static_cast<int>(a[cell] > 0.5F || b[cell] > 0.5F);
  }
  return either == 0 ? 1 : static_cast<double>(both) / either;
}

double zone_weighted_spread(const Prediction& prediction) {
  constexpr std::array<double, 3> kWeights{0.1, 0.6, 0.3};
  std::array<double, 3> spread{}, cells{};
  for (std::size_t cell = 0; cell < prediction.mean.size(); ++cell) {
    const Zone zone = zone_of(prediction.mean[cell]);
    spread[zone] += prediction.spread[cell];
    cells[zone] += 1;
  }
  double sum = 0;
  for (const Zone zone : {kLiquid, kInterface, kSolid}) {
    sum += kWeights[zone] * spread[zone] / std::max(cells[zone], 1.0);
  }
  return sum;
}

constexpr std::array<std::pair<std::string_view, double RunScore::*>, 6> kNumbers{{
    {"truth_mean", &RunScore::truth_mean},
    {"truth_variance", &RunScore::truth_variance},
    {"overlap", &RunScore::overlap},
    {"interface_distance", &RunScore::interface_distance},
    {"mean_squared_spread", &RunScore::mean_squared_spread},
    {"uncertainty", &RunScore::uncertainty},
}};

}  // namespace

double RunScore::mean_squared_error() const { return total(squared_error) / total(cells); }

Value RunScore::to_value() const {
  Value table = Value::Table{{"cells", Value::list_of(cells)},
                             {"squared_error", Value::list_of(squared_error)}};
  for (const auto& [name, member] : kNumbers) table[name] = this->*member;
  return table;
}

RunScore RunScore::from_value(const Value& table) {
  RunScore score;
  for (const Zone zone : {kLiquid, kInterface, kSolid}) {
    score.cells[zone] = table.at("cells").list().at(zone).number();
    score.squared_error[zone] = table.at("squared_error").list().at(zone).number();
  }
  for (const auto& [name, member] : kNumbers) score.*member = table.at(name).number();
  return score;
}

RunScore score_run(const Field& truth, const Prediction& prediction, Boundary boundary) {
  const auto square = [](double x) { return x * x; };
  RunScore score;
  score.truth_mean = std::accumulate(truth.begin(), truth.end(), 0.0) / truth.size();
  for (std::size_t cell = 0; cell < truth.size(); ++cell) {
    const Zone zone = zone_of(truth[cell]);
    score.cells[zone] += 1;
    score.squared_error[zone] += square(static_cast<double>(prediction.mean[cell]) - truth[cell]);
    score.truth_variance += square(truth[cell] - score.truth_mean);
    score.mean_squared_spread += square(prediction.spread[cell]);
  }
  score.truth_variance /= truth.size();
  score.mean_squared_spread /= truth.size();
  score.overlap = overlap(truth, prediction.mean);
  score.interface_distance = interface_distance(truth, prediction.mean, boundary);
  score.uncertainty = zone_weighted_spread(prediction);
  return score;
}

Scores pool(std::span<const RunScore> runs) {
  Scores scores;
  std::array<double, 3> cells{}, squared_error{};
  double sum = 0;
  for (const RunScore& run : runs) {
    for (const Zone zone : {kLiquid, kInterface, kSolid}) {
      cells[zone] += run.cells[zone];
      squared_error[zone] += run.squared_error[zone];
    }
    sum += total(run.cells) * run.truth_mean;
    scores.overlap += run.overlap / runs.size();
    scores.interface_distance += run.interface_distance / runs.size();
  }
  double variance = 0;  // within runs, and between them
  for (const RunScore& run : runs) {
    const double offset = run.truth_mean - sum / total(cells);
    variance += (run.truth_variance + offset * offset) * total(run.cells) / total(cells);
  }
  scores.mean_squared_error = total(squared_error) / total(cells);
  if (variance > kNegligible) {
    scores.r2 = 1 - scores.mean_squared_error / variance;
  } else {
    scores.r2 = scores.mean_squared_error <= kNegligible ? 1 : 0;
  }
  for (const Zone zone : {kLiquid, kInterface, kSolid}) {
    if (cells[zone] > 0) scores.zone_error[zone] = squared_error[zone] / cells[zone];
  }
  return scores;
}

Value Scores::to_value() const {
  Value zones;
  for (const Zone zone : {kLiquid, kInterface, kSolid}) {
    zones[kZoneNames[zone]] = zone_error[zone] ? *zone_error[zone] : Value();
  }
  return Value::Table{{"r2", r2},
                      {"mse", mean_squared_error},
                      {"mse_by_zone", zones},
                      {"overlap", overlap},
                      {"interface_distance", interface_distance}};
}

}  // namespace dendrix
