#include "dendrix/surrogate/evaluation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "dendrix/surrogate/persistence.h"

namespace dendrix {
namespace {

std::vector<double> centred_ranks(std::span<const double> values) {
  std::vector<double> sorted(values.begin(), values.end()), ranks(values.size());
  std::ranges::sort(sorted);
  std::ranges::transform(values, ranks.begin(), [&](double value) {
    const auto [first, last] = std::ranges::equal_range(sorted, value);
    return ((first - sorted.begin()) - (sorted.end() - last)) / 2.0;
  });
  return ranks;
}

Value coverage(std::span<const Assessment> assessments) {
  Value shares;
  for (std::size_t measure = 0; measure < assessments.front().covered.size(); ++measure) {
    const double hits = std::ranges::count_if(
        assessments, [&](const Assessment& assessment) { return assessment.covered[measure]; });
    shares[kShapeMeasureNames[measure]] = hits / assessments.size();
  }
  return shares;
}

}  // namespace

Value Assessment::to_value() const {
  Value table = Value::Table{{"model", model.to_value()},
                             {"persistence", persistence.to_value()},
                             {"covered", Value::list_of(covered)}};
  if (classical) table["classical"] = classical->to_value();
  return table;
}

Assessment Assessment::from_value(const Value& table) {
  Assessment assessment{
      RunScore::from_value(table.at("model")), RunScore::from_value(table.at("persistence")), {}};
  for (const Value& hit : table.at("covered").list()) assessment.covered.push_back(hit.flag());
  if (const Value* score = table.find("classical"))
    assessment.classical = RunScore::from_value(*score);
  return assessment;
}

Assessment assess(const Problem& problem, const Run& run, const Prediction& prediction) {
  const Field& truth = problem.truth(run);
  Assessment assessment{score_run(truth, prediction, problem.domain.boundary),
                        score_run(truth, persist(problem, run), problem.domain.boundary),
                        {}};
  if (!prediction.classical.empty()) {
    assessment.classical =
        score_run(truth, {prediction.classical, prediction.spread}, problem.domain.boundary);
  }
  return assessment;
}

Assessment assess(const Problem& problem, const Run& run, const Forecast& forecast) {
  Assessment assessment = assess(problem, run, forecast.field);
  const Shape truth = measure_shape(problem.truth(run), problem.domain, run.traits.origin);
  for (std::size_t measure = 0; measure < truth.size(); ++measure) {
    const Interval& interval = forecast.shape[measure];
    assessment.covered.push_back(interval.low <= truth[measure] && truth[measure] <= interval.high);
  }
  return assessment;
}

Value summarise(std::span<const Assessment> assessments) {
  std::vector<RunScore> model, persistence, classical;
  std::vector<double> spreads, errors;
  for (const Assessment& assessment : assessments) {
    model.push_back(assessment.model);
    persistence.push_back(assessment.persistence);
    if (assessment.classical) classical.push_back(*assessment.classical);
    spreads.push_back(assessment.model.mean_squared_spread);
    errors.push_back(assessment.model.mean_squared_error());
  }
  Value summary = pool(model).to_value();
  const auto set_beside = [&](std::span<const RunScore> baseline, const char* suffix) {
    const Value scores = pool(baseline).to_value();
    for (const auto& [name, score] : scores.table()) summary[name + suffix] = score;
  };
  set_beside(persistence, "_persistence");
  if (!classical.empty()) set_beside(classical, "_classical");
  summary["coverage"] = coverage(assessments);
  const std::optional<double> spearman = rank_correlation(spreads, errors);
  summary["spearman"] = spearman ? *spearman : Value();
  summary["scored_runs"] = assessments.size();
  return summary;
}

std::optional<double> rank_correlation(std::span<const double> a, std::span<const double> b) {
  const auto dot = [](const std::vector<double>& u, const std::vector<double>& v) {
    return std::inner_product(u.begin(), u.end(), v.begin(), 0.0);
  };
  const std::vector<double> x = centred_ranks(a), y = centred_ranks(b);
  const double norm = std::sqrt(dot(x, x) * dot(y, y));
  if (norm == 0) return std::nullopt;
  return dot(x, y) / norm;
}

}  // namespace dendrix
