#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace dendrix {

// Rows of numbers, one after another.
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns)
      : rows_(rows), columns_(columns), values_(rows * columns) {}
  Matrix(std::size_t rows, std::vector<float> values)
      : rows_(rows), columns_(rows > 0 ? values.size() / rows : 0), values_(std::move(values)) {}

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  std::span<float> values() { return values_; }
  std::span<const float> values() const { return values_; }
  std::span<float> row(std::size_t index) { return values().subspan(index * columns_, columns_); }
  std::span<const float> row(std::size_t index) const {
    return values().subspan(index * columns_, columns_);
  }
  float& operator()(std::size_t row, std::size_t column) {
    return values_[row * columns_ + column];
  }
  float operator()(std::size_t row, std::size_t column) const {
    return values_[row * columns_ + column];
  }

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::vector<float> values_;
};

// The right-hand factor of a product has a multiple of this many columns.
inline constexpr std::size_t kColumnBlock = 16;

// product = a b, and product = aᵀ b, into a matrix of that shape. Made for matrices that fit the
// cache; they pick the processor's vector instructions when they run, which Eigen cannot.
void multiply(const Matrix& a, const Matrix& b, Matrix& product);
void multiply_transposed(const Matrix& a, const Matrix& b, Matrix& product);

// product = max(a b + biases, least), where `biases` is one row: a layer of a network.
void multiply_and_rectify(const Matrix& a, const Matrix& b, const Matrix& biases, float least,
                          Matrix& product);
// product = a b where `gate` is positive, and 0 elsewhere: the way back through such a layer.
void multiply_gated(const Matrix& a, const Matrix& b, const Matrix& gate, Matrix& product);

}  // namespace dendrix
