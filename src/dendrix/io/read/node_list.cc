#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cmath>

#include "dendrix/core/error.h"
#include "dendrix/io/read/node_list.internal.h"
#include "dendrix/io/read/raw_array.internal.h"

namespace dendrix {

std::optional<NodeList> NodeList::from_columns(const std::vector<std::string>& names,
                                               std::span<const double> rows) {
  const auto column_of = [&](const char* axis) -> std::size_t {
    return std::ranges::find_if(names,
                                [&](const auto& name) { return boost::iequals(name, axis); }) -
           names.begin();
  };
  if (column_of("x") == names.size() || column_of("y") == names.size()) return std::nullopt;
  NodeList list;
  list.names_ = names;
  list.places_.assign(rows.size() / names.size(), 0);
  for (const char* axis : {"z", "y", "x"}) {
    if (column_of(axis) < names.size()) list.add_axis(column_of(axis), rows);
  }
  std::vector<std::size_t> sorted = list.places_;
  std::ranges::sort(sorted);
  if (sorted.size() != count_of(list.shape_) ||
      std::ranges::adjacent_find(sorted) != sorted.end()) {
    throw Error(fmt::format("its {} rows do not give each node of a [{}] grid once", sorted.size(),
                            fmt::join(list.shape_, ", ")));
  }
  return list;
}

void NodeList::add_axis(std::size_t column, std::span<const double> rows) {
  const auto coordinate = [&](std::size_t row) { return rows[row * names_.size() + column]; };
  std::vector<double> levels(places_.size());
  for (std::size_t row = 0; row < places_.size(); ++row) levels[row] = coordinate(row);
  std::ranges::sort(levels);
  levels.erase(std::ranges::unique(levels).begin(), levels.end());
  for (std::size_t i = 2; i < levels.size(); ++i) {
    // The margin allows for coordinates printed with few digits.
    if (!(std::abs((levels[i] - levels[i - 1]) / (levels[1] - levels[0]) - 1) < 0.25)) {
      throw Error(fmt::format("its {} values are unevenly spaced", names_[column]));
    }
  }
  for (std::size_t row = 0; row < places_.size(); ++row) {
    const auto level = std::ranges::lower_bound(levels, coordinate(row)) - levels.begin();
    places_[row] = places_[row] * levels.size() + level;
  }
  shape_.push_back(levels.size());
  names_[column].clear();
}

std::vector<Variable> NodeList::variables() const {
  std::vector<Variable> found;
  for (const std::string& name : names_) {
    if (!name.empty()) found.push_back({.name = name, .shape = shape_});
  }
  return found;
}

std::vector<double> NodeList::arrange(const std::string& name, std::span<const double> rows) const {
  const std::size_t column = std::ranges::find(names_, name) - names_.begin();
  std::vector<double> values(places_.size());
  for (std::size_t row = 0; row < places_.size(); ++row) {
    values[places_[row]] = rows[row * names_.size() + column];
  }
  return values;
}

}  // namespace dendrix
