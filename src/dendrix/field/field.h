#pragma once

#include <cassert>
#include <utility>
#include <variant>
#include <vector>

#include "dendrix/field/grid.h"

namespace dendrix {

// One quantity on a grid.
template <class Real>
class BasicField {
 public:
  BasicField() = default;
  explicit BasicField(Grid grid, Real fill = 0) : grid_(grid), values_(grid.cells(), fill) {}
  BasicField(Grid grid, std::vector<Real> values) : grid_(grid), values_(std::move(values)) {
    assert(values_.size() == grid_.cells());
  }
  template <class Other>
  explicit BasicField(const BasicField<Other>& other)
      : grid_(other.grid()), values_(other.begin(), other.end()) {}

  const Grid& grid() const { return grid_; }
  std::size_t size() const { return values_.size(); }
  bool empty() const { return values_.empty(); }

  Real& operator[](std::size_t index) { return values_[index]; }
  Real operator[](std::size_t index) const { return values_[index]; }
  Real& operator()(int x, int y, int z = 0) { return values_[grid_.index(x, y, z)]; }
  Real operator()(int x, int y, int z = 0) const { return values_[grid_.index(x, y, z)]; }

  Real* data() { return values_.data(); }
  const Real* data() const { return values_.data(); }
  auto begin() { return values_.begin(); }
  auto end() { return values_.end(); }
  auto begin() const { return values_.begin(); }
  auto end() const { return values_.end(); }

  bool operator==(const BasicField&) const = default;

 private:
  Grid grid_;
  std::vector<Real> values_;
};

// What runs hold and surrogates read.
using Field = BasicField<float>;

// A field in the precision that a solver or a file has.
using AnyField = std::variant<BasicField<float>, BasicField<double>>;

inline Field to_single(AnyField field) {
  return std::visit([](auto& exact) { return Field(std::move(exact)); }, field);
}

}  // namespace dendrix
