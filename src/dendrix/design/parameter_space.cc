#include "dendrix/design/parameter_space.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "dendrix/core/error.h"
#include "dendrix/core/keys.h"

namespace dendrix {
namespace {

Parameter read_range(std::string name, const std::string& key, const Value& table) {
  double min = 0, max = 0;
  bool logarithmic = false;
  Keys keys;
  keys.number("min", min).number("max", max).word("scale", logarithmic, {"linear", "log"});
  keys.read(table, key);
  if (table.find("min") == nullptr || table.find("max") == nullptr) {
    refuse(key, table, "a range with both min and max");
  }
  if (min > max) refuse(key, table, "a range whose min is not above its max");
  if (!std::isfinite(max - min)) refuse(key, table, "a range of finite width");
  if (logarithmic && min <= 0) refuse(key, table, "above 0, to have scale = \"log\"");
  return Parameter::range(std::move(name), min, max, logarithmic);
}

}  // namespace

Parameter Parameter::fixed(std::string name, double value) {
  return choice(std::move(name), {value});
}

Parameter Parameter::choice(std::string name, std::vector<double> values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  const double min = values.front(), max = values.back();
  return {std::move(name), std::move(values), min, max};
}

Parameter Parameter::range(std::string name, double min, double max, bool logarithmic) {
  if (min == max) return fixed(std::move(name), min);
  return {std::move(name), {}, min, max, logarithmic};
}

Parameter Parameter::from_value(std::string name, const Value& value) {
  const std::string key = "parameters." + name;
  if (value.is_number()) return fixed(std::move(name), read_number(key, value));
  if (value.is<Value::Table>()) return read_range(std::move(name), key, value);
  if (!value.is<Value::List>() || value.list().empty()) {
    refuse(key, value, "a number, a list of numbers, or a range such as { min = 1, max = 2 }");
  }
  std::vector<double> values;
  for (const Value& item : value.list()) values.push_back(read_number(key, item));
  return choice(std::move(name), std::move(values));
}

Value Parameter::to_value() const {
  if (is_fixed()) return min;
  if (!is_range()) return Value::list_of(choices);
  Value range = Value::Table{{"min", min}, {"max", max}};
  if (logarithmic) range["scale"] = "log";
  return range;
}

bool Parameter::contains(double value) const {
  return is_range() ? value >= min && value <= max : std::ranges::binary_search(choices, value);
}

double Parameter::from_unit(double unit) const {
  if (unit <= 0) return min;
  if (unit >= 1) return max;
  if (!is_range()) return choices[static_cast<std::size_t>(unit * choices.size())];
  if (!logarithmic) return std::lerp(min, max, unit);
  return std::clamp(std::exp(std::lerp(std::log(min), std::log(max), unit)), min, max);
}

double Parameter::to_unit(double value) const {
  if (is_fixed()) return 0;
  if (is_range()) {
    if (!logarithmic) return (value - min) / (max - min);
    // A value of 0 or less, which has no logarithm, lies far below the range.
    const double positive = std::max(value, std::numeric_limits<double>::min());
    return (std::log(positive) - std::log(min)) / (std::log(max) - std::log(min));
  }
  const auto above = std::upper_bound(choices.begin() + 1, choices.end() - 1, value);
  const auto below = above - 1;
  const double mark = (below - choices.begin()) + (value - *below) / (*above - *below);
  return mark / (choices.size() - 1);
}

ParameterSpace::ParameterSpace(std::vector<Parameter> parameters)
    : parameters_(std::move(parameters)) {
  if (parameters_.size() > kMaxParameters) {
    throw InputError(fmt::format("parameters: there are {}, and the limit is {}",
                                 parameters_.size(), kMaxParameters));
  }
  for (std::size_t index = 0; index < parameters_.size(); ++index) {
    if (!parameters_[index].is_fixed()) axes_.push_back(index);
  }
}

const Parameter* ParameterSpace::find(std::string_view name) const {
  const auto found = std::ranges::find(parameters_, name, &Parameter::name);
  return found == parameters_.end() ? nullptr : &*found;
}

std::vector<std::string> ParameterSpace::names() const {
  std::vector<std::string> names;
  names.reserve(parameters_.size());
  for (const Parameter& parameter : parameters_) names.push_back(parameter.name);
  return names;
}

Point ParameterSpace::from_unit(std::span<const double> unit) const {
  Point point;
  auto next = unit.begin();
  for (const Parameter& parameter : parameters_) {
    point.set(parameter.name, parameter.from_unit(parameter.is_fixed() ? 0 : *next++));
  }
  return point;
}

std::vector<double> ParameterSpace::to_unit(const Point& point) const {
  std::vector<double> unit(dimensions());
  for (std::size_t index = 0; index < unit.size(); ++index) {
    unit[index] = axis(index).to_unit(point.at(axis(index).name));
  }
  return unit;
}

std::vector<std::string> ParameterSpace::outside(const Point& point) const {
  std::vector<std::string> names;
  for (const Parameter& parameter : parameters_) {
    if (!parameter.contains(point.at(parameter.name))) names.push_back(parameter.name);
  }
  return names;
}

Value ParameterSpace::to_value() const {
  Value::Table table;
  for (const Parameter& parameter : parameters_) {
    table.push_back({parameter.name, parameter.to_value()});
  }
  return table;
}

ParameterSpace ParameterSpace::from_value(const Value& table) {
  if (!table.is<Value::Table>()) refuse("parameters", table, "a table of parameters");
  std::vector<Parameter> parameters;
  for (const auto& [name, value] : table.table()) {
    parameters.push_back(Parameter::from_value(name, value));
  }
  return ParameterSpace(std::move(parameters));
}

}  // namespace dendrix
