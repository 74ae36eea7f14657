#pragma once

#include <array>
#include <cmath>

namespace dendrix {

// A position or a direction, in cells.
using Vector = std::array<double, 3>;

inline double dot(const Vector& a, const Vector& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// a + scale · b
inline Vector add_scaled(const Vector& a, double scale, const Vector& b) {
  return {a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2]};
}

// The zero vector stays as it is.
inline Vector normalised(const Vector& vector) {
  const double length = std::sqrt(dot(vector, vector));
  return length > 0 ? add_scaled({}, 1 / length, vector) : vector;
}

}  // namespace dendrix
