#include "dendrix/study/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

#include "dendrix/study/parameters.h"
#include "dendrix/study/placeholders.h"

namespace dendrix {
namespace {

Keys keys_of(SamplingOptions& sampling) {
  Keys keys;
  keys.word("design", sampling.design, kDesignMethodNames)
      .whole("initial", sampling.initial, 1, kMaxPoints)
      .whole("budget", sampling.budget, 2, kMaxPoints)
      .word("strategy", sampling.strategy, kStrategyNames)
      .whole("test", sampling.test, 0, kMaxPoints);
  keys.add(
      "target_r2",
      [&](std::string_view key, const Value& value) {
        sampling.target_r2 = read_number(key, value, {.min = 0, .max = 1, .excludes_min = true});
      },
      [&] { return sampling.target_r2 ? *sampling.target_r2 : Value(); });
  return keys;
}

Keys keys_of(CostOptions& cost) {
  Keys keys;
  keys.number("watts_per_core", cost.watts_per_core, {.min = 0, .max = 1e4, .excludes_min = true})
      .number("grams_per_kwh", cost.grams_per_kwh, {.min = 0, .max = 1e4});
  return keys;
}

SamplingOptions read_sampling(const Value& table) {
  SamplingOptions sampling;
  keys_of(sampling).read(table, "sampling");
  if (table.find("budget") == nullptr)
    sampling.budget = std::max(sampling.budget, sampling.initial);
  if (table.find("initial") == nullptr) {
    sampling.initial = std::min(sampling.initial, sampling.budget);
  }
  if (sampling.budget < sampling.initial) {
    refuse("sampling.budget", sampling.budget,
           fmt::format("at least sampling.initial, which is {}", sampling.initial));
  }
  return sampling;
}

void read_simulation(Value table, Settings& settings) {
  const Value save = table.find("save") != nullptr ? table.at("save") : Value::List{};
  table.erase("save");
  if (ExternalOptions::describes(table)) {
    settings.simulation = ExternalOptions::from_value(table);
  } else {
    SolverOptions solver = SolverOptions::from_value(table);
    solver.seed = settings.seed;
    settings.simulation = std::move(solver);
  }
  settings.save = merge_steps({read_wholes("simulation.save", save, 0, settings.steps())});
}

void choose_snapshots(Settings& settings) {
  std::optional<std::vector<int>>& snapshots = settings.surrogate.snapshots;
  if (!snapshots) {
    const ExternalOptions* external = settings.external();
    const bool only_last_step =
        external != nullptr && std::ranges::any_of(external->outputs, [](const Output& output) {
          return !output.file.empty() && !has_placeholder(output.file + output.variable, "step");
        });
    snapshots = only_last_step ? std::vector<int>{} : default_snapshots(settings.steps());
  }
  snapshots = merge_steps({*snapshots});
  if (!snapshots->empty() && snapshots->back() >= settings.steps()) {
    refuse(
        "surrogate.snapshots", Value::list_of(*snapshots),
        fmt::format("steps before the last one, which is simulation.steps = {}", settings.steps()));
  }
}

}  // namespace

Settings Settings::from_value(const Value& document) {
  Settings settings;
  Value simulation = Value::Table{}, box = default_box(document), surrogate, sampling, cost;
  Keys keys;
  keys.add("seed",
           [&](std::string_view key, const Value& value) {
             settings.seed = read_whole(key, value, 0, std::numeric_limits<std::int64_t>::max());
           },
           {});
  const auto section = [&](const char* name, Value& table) {
    keys.add(name, [&table](std::string_view, const Value& value) { table = value; }, {});
  };
  section("simulation", simulation);
  section("parameters", box);
  section("surrogate", surrogate);
  section("sampling", sampling);
  section("cost", cost);
  keys.read(document, "");

  read_simulation(simulation, settings);
  settings.space = settings.solver() != nullptr ? read_solver_box(box, *settings.solver())
                                                : read_external_box(box);
  settings.surrogate = SurrogateOptions::from_value(surrogate);
  choose_snapshots(settings);
  settings.sampling = read_sampling(sampling);
  keys_of(settings.cost).read(cost, "cost");
  return settings;
}

Settings Settings::from_value_without_surrogate(Value document) {
  document.erase("surrogate");
  return from_value(document);
}

Value Settings::to_value() const {
  Value table = std::visit([](const auto& options) { return options.to_value(); }, simulation);
  table["save"] = Value::list_of(save);
  Settings copy = *this;
  return Value::Table{{"seed", seed},
                      {"simulation", table},
                      {"parameters", space.to_value()},
                      {"surrogate", surrogate.to_value()},
                      {"sampling", keys_of(copy.sampling).write()},
                      {"cost", keys_of(copy.cost).write()}};
}

int Settings::steps() const {
  return std::visit([](const auto& options) { return options.steps; }, simulation);
}

std::vector<int> Settings::kept_steps() const {
  return merge_steps({snapshots(), save, {steps()}});
}

std::vector<std::string> Settings::field_names() const {
  if (solver() != nullptr) return {"phi", "temperature"};
  std::vector<std::string> names(external()->outputs.size());
  std::ranges::transform(external()->outputs, names.begin(), &Output::name);
  return names;
}

SolverOptions Settings::solver_for_box() const {
  SolverOptions options = *solver();
  options.refine = refinement_for(options, lowest_corner(space));
  return options;
}

Point Settings::complete(const Point& given) const {
  for (const auto& [name, value] : given) {
    if (space.find(name) == nullptr) refuse_parameter(name, space.names());
  }
  Point defaults, point;
  if (solver() != nullptr) {
    for (const auto& info : parameters_of(*solver())) defaults.set(info.name, info.default_value);
  }
  for (const Parameter& parameter : space.parameters()) {
    std::optional<double> value = given.find(parameter.name);
    if (!value) value = parameter.is_fixed() ? parameter.min : defaults.find(parameter.name);
    if (!value) {
      throw InputError(
          fmt::format("parameter {0} has no default and needs a value, such as {0}={1}",
                      parameter.name, parameter.from_unit(0.5)));
    }
    point.set(parameter.name, *value);
  }
  return point;
}

Point take_point(Value::Table& overrides) {
  Point point;
  std::erase_if(overrides, [&](const Value::Entry& entry) {
    const std::string name = parameter_named_by(entry.key);
    if (name.empty()) return false;
    if (!entry.value.is_number() && SolverOptions().to_value().find(name) != nullptr) {
      refuse_parameter(name, {});
    }
    point.set(name, read_number(name, entry.value));
    return true;
  });
  return point;
}

std::vector<int> default_snapshots(int steps) {
  std::vector<int> snapshots;
  for (const std::int64_t eighths : {2, 3, 4, 5}) {
    if (const int step = eighths * steps / 8; step > 0) snapshots.push_back(step);
  }
  return merge_steps({snapshots});
}

std::vector<int> merge_steps(std::initializer_list<std::vector<int>> lists) {
  std::set<int> steps;
  for (const std::vector<int>& list : lists) steps.insert(list.begin(), list.end());
  return {steps.begin(), steps.end()};
}

}  // namespace dendrix
