#include "dendrix/study/parameters.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "dendrix/core/words.h"
#include "dendrix/study/placeholders.h"
#include "dendrix/study/settings.h"

namespace dendrix {
namespace {

Parameter checked(Parameter parameter, const ParameterInfo& info) {
  const std::string key = "parameters." + info.name;
  for (const double value :
       parameter.is_range() ? std::vector{parameter.min, parameter.max} : parameter.choices) {
    if (info.whole) {
      read_whole(key, value, info.bounds.min, std::min<double>(info.bounds.max, kMaxPoints));
    } else {
      read_number(key, value, info.bounds);
    }
  }
  if (!info.whole || !parameter.is_range()) return parameter;
  std::vector<double> wholes;
  for (int value = parameter.min; value <= parameter.max; ++value) wholes.push_back(value);
  return Parameter::choice(info.name, std::move(wholes));
}

}  // namespace

ParameterSpace read_solver_box(const Value& table, const SolverOptions& solver) {
  const ParameterSpace given = ParameterSpace::from_value(table);
  std::vector<Parameter> parameters;
  for (const ParameterInfo& info : parameters_of(solver)) {
    const Parameter* parameter = given.find(info.name);
    parameters.push_back(parameter != nullptr ? checked(*parameter, info)
                                              : Parameter::fixed(info.name, info.default_value));
  }
  ParameterSpace space(std::move(parameters));
  for (const std::string& name : given.names()) {
    if (space.find(name) != nullptr) continue;
    refuse_parameter(name, space.names(),
                     ". For another solver's, set simulation.model = \"external\"");
  }
  return space;
}

ParameterSpace read_external_box(const Value& table) {
  ParameterSpace space = ParameterSpace::from_value(table);
  for (const std::string& name : space.names()) {
    if (name.empty() || std::ranges::count(kReservedPlaceholders, name) > 0) {
      throw InputError(fmt::format(
          "parameters.{0}: {{{0}}} has a meaning of its own in commands and file names, so the "
          "parameter needs another name",
          name));
    }
  }
  return space;
}

void refuse_parameter(const std::string& name, std::span<const std::string> known,
                      std::string_view hint) {
  const Value defaults = Settings::from_value(Value::Table{}).to_value();
  for (const auto& [section, keys] : defaults.table()) {
    if (section != "parameters" && keys.find(name) != nullptr) {
      throw InputError(
          fmt::format("\"{0}\" is not a parameter. Did you mean {1}.{0}?", name, section));
    }
  }
  throw InputError(
      fmt::format("unknown parameter \"{:.200}\". {}{}", name, suggest_known(name, known), hint));
}

Point lowest_corner(const ParameterSpace& space) {
  return space.from_unit(std::vector<double>(space.dimensions(), 0));
}

}  // namespace dendrix
