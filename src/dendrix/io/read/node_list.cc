#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cmath>
#include <ranges>

#include "dendrix/core/error.h"
#include "dendrix/io/read/node_list.internal.h"
#include "dendrix/io/read/raw_array.internal.h"

namespace dendrix {
namespace {

// The column of an axis, or the number of columns. Such as "x", "X (m)" or ParaView's "Points:0".
std::size_t column_of_axis(std::span<const std::string> names, int axis) {
  const auto means_axis = [&](std::string_view name) {
    const std::string_view word = name.substr(0, name.find_first_of("[("));
    return boost::iequals(word.substr(0, word.find_last_not_of(' ') + 1),
                          std::string(1, "xyz"[axis])) ||
           word == fmt::format("Points:{}", axis) || word == fmt::format("Points_{}", axis);
  };
  return std::ranges::find_if(names, means_axis) - names.begin();
}

}  // namespace

bool NodeList::has_coordinates(std::span<const std::string> names) {
  return column_of_axis(names, 0) < names.size() && column_of_axis(names, 1) < names.size();
}

NodeList::NodeList(std::vector<std::string> names, std::span<const double> rows)
    : names_(std::move(names)), places_(rows.size() / names_.size()) {
  for (const int axis : {2, 1, 0}) {
    const std::size_t column = column_of_axis(names_, axis);
    if (column < names_.size()) add_axis(column, rows);
  }
  std::vector<bool> seen(places_.size());
  const auto is_new = [&](std::size_t place) { return !seen[place] && (seen[place] = true); };
  if (places_.size() != count_of(shape_) || !std::ranges::all_of(places_, is_new)) {
    throw Error(fmt::format("its {} rows do not give each node of a [{}] grid once", places_.size(),
                            fmt::join(shape_, ", ")));
  }
}

void NodeList::add_axis(std::size_t column, std::span<const double> rows) {
  const auto coordinates =
      std::views::iota(std::size_t{0}, places_.size()) |
      std::views::transform([&](std::size_t row) { return rows[row * names_.size() + column]; });
  const auto [least, most] = std::ranges::minmax(coordinates);
  // Each level has as many rows as the first. A mesh's coordinates carry round-off.
  const double round_off = 1e-6 * most - 1e-6 * least;
  const double on_first =
      std::ranges::count_if(coordinates, [&](double at) { return at - least <= round_off; });
  const std::size_t levels = std::llround(places_.size() / on_first);
  const double scale = most > least ? (levels - 1) / (most - least) : 0;
  for (std::size_t row = 0; row < places_.size(); ++row) {
    const double level = (coordinates[row] - least) * scale;
    // The margin allows for coordinates printed with few digits.
    if (!(std::abs(level - std::rint(level)) < 0.25)) {
      throw Error(fmt::format("its {} values are unevenly spaced, or some nodes have no row",
                              names_[column]));
    }
    places_[row] = places_[row] * levels + static_cast<std::size_t>(std::rint(level));
  }
  shape_.push_back(levels);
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
