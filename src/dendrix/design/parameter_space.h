#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dendrix/core/value.h"
#include "dendrix/design/point.h"

namespace dendrix {

inline constexpr std::size_t kMaxParameters = 200;
inline constexpr int kMaxPoints = 1'000'000;  // in a design, a table or a study

// The values that one parameter may take: a range, or else one of its choices.
struct Parameter {
  std::string name;
  std::vector<double> choices;  // ascending; one if it is fixed, none if it is a range
  double min = 0;
  double max = 0;
  bool logarithmic = false;

  static Parameter fixed(std::string name, double value);
  static Parameter choice(std::string name, std::vector<double> values);
  static Parameter range(std::string name, double min, double max, bool logarithmic = false);
  // From a study file: a number, a list, or a table of min, max and scale.
  static Parameter from_value(std::string name, const Value& value);
  Value to_value() const;

  bool is_fixed() const { return choices.size() == 1; }
  bool is_range() const { return choices.empty(); }
  bool contains(double value) const;

  // Each choice owns an equal share of [0, 1], and maps back to one of evenly spaced marks from 0
  // to 1. A value outside min and max maps outside [0, 1].
  double from_unit(double unit) const;
  double to_unit(double value) const;

  bool operator==(const Parameter&) const = default;
};

// The box that a study explores. The unit cube has one axis for each parameter that is not fixed.
class ParameterSpace {
 public:
  ParameterSpace() = default;
  explicit ParameterSpace(std::vector<Parameter> parameters);

  const std::vector<Parameter>& parameters() const { return parameters_; }
  const Parameter* find(std::string_view name) const;
  std::vector<std::string> names() const;

  std::size_t dimensions() const { return axes_.size(); }
  const Parameter& axis(std::size_t index) const { return parameters_[axes_[index]]; }

  Point from_unit(std::span<const double> unit) const;  // with the fixed parameters too
  std::vector<double> to_unit(const Point& point) const;

  // The names of the parameters at which `point` leaves the box.
  std::vector<std::string> outside(const Point& point) const;

  Value to_value() const;
  static ParameterSpace from_value(const Value& table);

  bool operator==(const ParameterSpace&) const = default;

 private:
  std::vector<Parameter> parameters_;
  std::vector<std::size_t> axes_;
};

}  // namespace dendrix
