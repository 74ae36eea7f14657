#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "dendrix/io/read/field_file.internal.h"

namespace dendrix {

// A table with one row for each node of an even grid, in any order, and columns x, y (and z).
class NodeList {
 public:
  static bool has_coordinates(std::span<const std::string> names);

  // `rows` holds the table's numbers, row after row.
  NodeList(std::vector<std::string> names, std::span<const double> rows);

  // Every column but the coordinates.
  std::vector<Variable> variables() const;

  // One column's values in C order.
  std::vector<double> arrange(const std::string& name, std::span<const double> rows) const;

 private:
  void add_axis(std::size_t column, std::span<const double> rows);

  std::vector<std::string> names_;  // empty for a coordinate
  ArrayShape shape_;
  std::vector<std::size_t> places_;  // each row's place in C order
};

}  // namespace dendrix
