#include "dendrix/surrogate/front/forecast.h"

#include <algorithm>
#include <cmath>

#include "dendrix/core/parallel.h"
#include "dendrix/field/distance.h"
#include "dendrix/surrogate/saved.h"

namespace dendrix {
namespace {

constexpr std::size_t kParts = Silhouette{}.size();
constexpr std::size_t kMostModes = 8;
constexpr std::size_t kMostRunsForModes = 100;

double safe_log(double value) { return std::log(std::clamp(value, 1e-300, 1e300)); }

std::vector<float> parameter_row(const Problem& problem, const Run& run) {
  std::vector<float> row;
  for (std::size_t axis = 0; axis < problem.space.dimensions(); ++axis) {
    const Parameter& parameter = problem.space.axis(axis);
    const double value = run.point.at(parameter.name);
    // Growth follows powers of the parameters. A wide linear range is not taken as logarithmic,
    // because that would crowd most of its runs together.
    const bool power = parameter.is_range() && parameter.max < 10 * parameter.min;
    row.push_back(power ? safe_log(value / parameter.min) : parameter.to_unit(value));
  }
  for (const auto& [name, value] : run.traits.groups) row.push_back(safe_log(value));
  return row;
}

// What is known of a run before its end.
struct Known {
  std::vector<float> inputs;
  Silhouette last{};
};

Known known_of(const Problem& problem, const Run& run) {
  Known known{parameter_row(problem, run)};
  const std::size_t count = problem.snapshots.size();
  if (count == 0) {
    known.inputs.push_back(0);  // so that there is an input even if no parameter varies
    return known;
  }
  const auto phi = [&](std::size_t back) -> const Field& {
    return run.field(problem.fields.front(), problem.snapshots[count - 1 - back]);
  };
  known.last = measure_silhouette(phi(0), run.traits);
  known.inputs.insert(known.inputs.end(), known.last.begin(), known.last.end());
  if (count > 1) {
    const double before = size_of(phi(1), run.traits);
    const double growth = known.last[kSize] - before;
    known.inputs.push_back(growth);
    if (count > 2) known.inputs.push_back(growth - (before - size_of(phi(2), run.traits)));
  }
  return known;
}

Field final_distance(const Problem& problem, const Run& run) {
  return signed_distance(problem.truth(run), problem.domain.boundary);
}

Modes find_modes(const Problem& problem, Runs runs) {
  std::vector<Field> distances(std::min(runs.size(), kMostRunsForModes));
  parallel_for(distances.size(), [&](std::size_t index) {
    distances[index] = final_distance(problem, *runs[index * runs.size() / distances.size()]);
  });
  return {distances, kMostModes};
}

void add_last(const Known& known, double sign, Forecaster::Numbers& numbers) {
  for (std::size_t part = 0; part < kParts; ++part) numbers[part] += sign * known.last[part];
}

}  // namespace

Matrix parameter_inputs(const Problem& problem, Runs runs) {
  std::vector<float> values;
  for (const Run* run : runs) {
    std::ranges::copy(parameter_row(problem, *run), std::back_inserter(values));
  }
  return {runs.size(), std::move(values)};
}

std::vector<Forecaster::Numbers> Forecaster::fit(const Problem& problem, Runs runs) {
  // With neither a seed nor a moving front to go by, only other runs can tell where the solid is.
  const bool placed = runs.front()->traits.origin || problem.snapshots.size() > 1;
  modes_ = placed ? Modes() : find_modes(problem, runs);
  std::vector<Known> known(runs.size());
  std::vector<Numbers> numbers(runs.size());
  parallel_for(runs.size(), [&](std::size_t index) {
    const Run& run = *runs[index];
    known[index] = known_of(problem, run);
    const Silhouette end = measure_silhouette(problem.truth(run), run.traits);
    if (!modes_.empty()) numbers[index] = modes_.amplitudes(final_distance(problem, run));
    numbers[index].insert(numbers[index].begin(), end.begin(), end.end());
    add_last(known[index], -1, numbers[index]);
  });

  std::vector<float> values;
  for (const Known& one : known) std::ranges::copy(one.inputs, std::back_inserter(values));
  Matrix inputs(runs.size(), std::move(values));
  scaling_ = Scaling(inputs);
  inputs = scaling_.apply(std::move(inputs));

  processes_.assign(kParts + modes_.count(), {});
  parallel_for(processes_.size(), [&](std::size_t part) {
    std::vector<double> targets(runs.size());
    for (std::size_t run = 0; run < runs.size(); ++run) targets[run] = numbers[run][part];
    const std::vector<double> left_out = processes_[part].fit(inputs, targets);
    for (std::size_t run = 0; run < runs.size(); ++run) numbers[run][part] = left_out[run];
  });
  for (std::size_t run = 0; run < runs.size(); ++run) add_last(known[run], 1, numbers[run]);
  return numbers;
}

Forecaster::Numbers Forecaster::predict(const Problem& problem, const Run& run) const {
  const Known known = known_of(problem, run);
  const Matrix input = scaling_.apply({1, known.inputs});
  Numbers numbers;
  for (const GaussianProcess& process : processes_)
    numbers.push_back(process.predict(input).front());
  add_last(known, 1, numbers);
  return numbers;
}

Outlook Forecaster::expand(const Numbers& numbers, const Grid& grid) const {
  Outlook outlook;
  std::copy_n(numbers.begin(), kParts, outlook.silhouette.begin());
  if (!modes_.empty()) outlook.distance = modes_.combine(std::span(numbers).subspan(kParts), grid);
  return outlook;
}

void Forecaster::save(ArchiveWriter& archive, const std::string& name) const {
  scaling_.save(archive, name);
  modes_.save(archive, name + "/modes");
  for (std::size_t part = 0; part < processes_.size(); ++part) {
    processes_[part].save(archive, name + "/process" + std::to_string(part));
  }
}

Forecaster Forecaster::load(const ArchiveReader& archive, const std::string& name,
                            const Grid& grid) {
  Forecaster forecaster;
  forecaster.scaling_ = Scaling::load(archive, name);
  forecaster.modes_ = Modes::load(archive, name + "/modes", grid);
  for (std::size_t part = 0; part < kParts + forecaster.modes_.count(); ++part) {
    forecaster.processes_.push_back(GaussianProcess::load(
        archive, name + "/process" + std::to_string(part), forecaster.scaling_.columns()));
  }
  return forecaster;
}

}  // namespace dendrix
