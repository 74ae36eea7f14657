#pragma once

// What the two halves of the front features share. A sketch is a first guess at the final signed
// distance to the interface, in cells, moved to enclose the forecast's solid fraction.

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "dendrix/field/field.h"

namespace dendrix {

// Collects the features of cells, row after row, and on request their names.
class FeatureWriter {
 public:
  explicit FeatureWriter(std::vector<std::string>* names = nullptr) : names_(names) {}

  // `of` names the field that it describes, if that is not φ.
  void add(std::string_view name, float value, std::string_view of = {}) {
    values.push_back(value);
    if (names_ != nullptr) add_name(name, of);
  }
  // Far distances grow only as their root, since what matters is near the interface.
  void add_distance(std::string_view name, float cells) {
    add(name, cells / std::sqrt(std::sqrt(4 + cells * cells)));
  }

  std::vector<float> values;

 private:
  void add_name(std::string_view name, std::string_view of) {
    names_->push_back((of.empty() ? "" : std::string(of) + "_") + std::string(name));
  }

  std::vector<std::string>* names_;
};

// A field of `value(cell)`.
template <class Function>
Field field_of(const Grid& grid, const Function& value) {
  Field field(grid);
  for (std::size_t cell = 0; cell < field.size(); ++cell) field[cell] = value(cell);
  return field;
}

// The level that `share` of the cells lie below.
inline float level_below(Field field, double share) {
  const auto place = field.begin() + static_cast<std::ptrdiff_t>(share * field.size());
  std::nth_element(field.begin(), place, field.end());
  return *place;
}

// Adds the constant that makes `share` of the cells negative.
inline Field enclosing(Field distance, double share) {
  const float level = level_below(distance, share);
  for (float& value : distance) value -= level;
  return distance;
}

// About what φ is at this distance from an interface.
inline float solid_at(float distance) {
  return 0.5F - 0.5F * distance / std::sqrt(1 + distance * distance);
}

}  // namespace dendrix
