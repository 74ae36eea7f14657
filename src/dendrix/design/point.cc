#include "dendrix/design/point.h"

#include <fmt/format.h>

#include <algorithm>

#include "dendrix/core/error.h"
#include "dendrix/core/keys.h"

namespace dendrix {

std::optional<double> Point::find(std::string_view name) const {
  const auto entry = std::ranges::find(entries_, name, &Entry::first);
  if (entry == entries_.end()) return std::nullopt;
  return entry->second;
}

double Point::at(std::string_view name) const {
  if (const std::optional<double> value = find(name)) return *value;
  throw Error(fmt::format("the point ({}) has no {}", describe(), name));
}

void Point::set(std::string_view name, double value) {
  const auto entry = std::ranges::find(entries_, name, &Entry::first);
  if (entry == entries_.end()) {
    entries_.emplace_back(name, value);
  } else {
    entry->second = value;
  }
}

std::string Point::describe() const {
  std::string text;
  for (const auto& [name, value] : entries_) {
    text += fmt::format("{}{} = {:g}", text.empty() ? "" : ", ", name, value);
  }
  return text;
}

Value Point::to_value() const {
  Value::Table table;
  for (const auto& [name, value] : entries_) table.push_back({name, value});
  return table;
}

Point Point::from_value(const Value& table) {
  Point point;
  for (const auto& [name, value] : table.table()) point.set(name, read_number(name, value));
  return point;
}

bool Point::operator==(const Point& other) const {
  return size() == other.size() && std::ranges::all_of(entries_, [&](const Entry& entry) {
           return other.find(entry.first) == entry.second;
         });
}

}  // namespace dendrix
