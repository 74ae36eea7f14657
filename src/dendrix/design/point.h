#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dendrix/core/value.h"

namespace dendrix {

// Values of named parameters, in the order they were given.
class Point {
 public:
  using Entry = std::pair<std::string, double>;

  Point() = default;
  Point(std::initializer_list<Entry> entries) : entries_(entries) {}

  std::optional<double> find(std::string_view name) const;
  double at(std::string_view name) const;  // throws Error if absent
  void set(std::string_view name, double value);

  std::size_t size() const { return entries_.size(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

  std::string describe() const;  // "tau = 0.0003, j = 4"
  Value to_value() const;
  static Point from_value(const Value& table);

  // The same names with the same values, in any order.
  bool operator==(const Point& other) const;

 private:
  std::vector<Entry> entries_;
};

}  // namespace dendrix
