#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "dendrix/surrogate/neural/inputs.internal.h"

namespace dendrix::neural {
namespace {

Survey::Scale measure_scale(const Problem& problem, Runs runs, const std::string& name) {
  double count = 0;
  double sum = 0;
  double squares = 0;
  for (const Run* run : runs) {
    for (const int step : problem.snapshots) {
      for (const double value : checked_field(problem, *run, name, step)) {
        count += 1;
        sum += value;
        squares += value * value;
      }
    }
  }
  if (count == 0) return {};
  const double mean = sum / count;
  const auto deviation =
      static_cast<float>(std::sqrt(std::max(0.0, squares / count - mean * mean)));
  const bool varies = deviation > 1e-6 * std::abs(mean) && std::isnormal(deviation);
  return {static_cast<float>(mean), varies ? deviation : 1};
}

float standardise_unit(double unit) { return (unit - 0.5) * std::sqrt(12.0); }

}  // namespace

const Field& checked_field(const Problem& problem, const Run& run, const std::string& name,
                           int step) {
  const Field& field = run.field(name, step);
  const auto fault = [&](std::string_view what) {
    return Error(
        fmt::format("{} at step {} of the run at {} {}", name, step, run.point.describe(), what));
  };
  if (field.grid() != problem.domain.grid) {
    throw fault(fmt::format("is {}, but the network takes {}", field.grid().describe(),
                            problem.domain.grid.describe()));
  }
  if (!std::ranges::all_of(field, [](float value) { return std::isfinite(value); })) {
    throw fault("holds NaN or infinity");
  }
  return field;
}

std::vector<int> known_steps(const Problem& problem, const Run& run) {
  const int first = problem.snapshots.empty() ? 0 : problem.snapshots.back();
  std::vector<int> steps;
  for (const auto& [key, field] : run.fields) {
    const auto& [name, step] = key;
    if (name != problem.fields.front()) continue;
    if (step >= first && step <= problem.target_step) steps.push_back(step);
  }
  return steps;
}

bool has_half_turn(const Grid& grid, const Symmetry& symmetry) {
  Symmetry with_turn = symmetry;
  with_turn.generators.push_back(kHalfTurn);
  return representatives(grid, with_turn) == representatives(grid, symmetry);
}

Survey Survey::of(const Problem& problem, Runs runs) {
  Survey survey{.scales = {}, .half_turn = true, .first_step = problem.target_step};
  for (const std::string& name : problem.fields) {
    survey.scales.push_back(measure_scale(problem, runs, name));
  }
  for (const Run* run : runs) {
    checked_field(problem, *run, problem.fields.front(), problem.target_step);
    survey.first_step = std::min(survey.first_step, known_steps(problem, *run).front());
    survey.half_turn = survey.half_turn && has_half_turn(problem.domain.grid, run->traits.symmetry);
  }
  return survey;
}

Survey Survey::from_value(const Value& value) {
  Survey survey;
  for (const Value& scale : value.at("scales").list()) {
    survey.scales.push_back({static_cast<float>(scale.at("mean").number()),
                             static_cast<float>(scale.at("deviation").number())});
  }
  survey.half_turn = value.at("half_turn").flag();
  survey.first_step = value.at("first_step").whole();
  return survey;
}

Value Survey::to_value() const {
  Value::List list;
  for (const Scale& scale : scales) {
    list.emplace_back(
        Value::Table{{"mean", double{scale.mean}}, {"deviation", double{scale.deviation}}});
  }
  return Value::Table{{"scales", list}, {"half_turn", half_turn}, {"first_step", first_step}};
}

std::vector<float> scaled_parameters(const ParameterSpace& space, const Point& point) {
  std::vector<float> scaled(space.dimensions());
  std::ranges::transform(space.to_unit(point), scaled.begin(), standardise_unit);
  return scaled;
}

std::vector<float> scaled_logarithms(const ParameterSpace& space, const Point& point) {
  std::vector<float> scaled = scaled_parameters(space, point);
  for (std::size_t index = 0; index < scaled.size(); ++index) {
    const Parameter& axis = space.axis(index);
    if (!axis.is_range() || axis.min <= 0) continue;
    const double value = std::max(point.at(axis.name), axis.min / 10);  // may lie outside the box
    scaled[index] = standardise_unit(std::log(value / axis.min) / std::log(axis.max / axis.min));
  }
  return scaled;
}

}  // namespace dendrix::neural
