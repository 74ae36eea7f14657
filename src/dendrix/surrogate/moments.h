#pragma once

#include <cmath>
#include <span>
#include <vector>

namespace dendrix {

struct ColumnMoments {
  std::vector<double> means;
  std::vector<double> deviations;  // 0 where all the variation is round-off
};

// Of one row or more, laid one after another. Variation below `round_off` times the mean is none.
template <class Real>
ColumnMoments column_moments(std::span<const Real> rows, std::size_t width, double round_off) {
  // About the first row, so that a large mean cancels no digits.
  std::vector<double> sums(width), squares(width);
  for (std::size_t first = 0; first < rows.size(); first += width) {
    for (std::size_t column = 0; column < width; ++column) {
      const double offset = double{rows[first + column]} - rows[column];
      sums[column] += offset;
      squares[column] += offset * offset;
    }
  }
  ColumnMoments moments;
  for (std::size_t column = 0; column < width; ++column) {
    const std::size_t count = rows.size() / width;
    const double offset = sums[column] / count, mean = rows[column] + offset;
    const double deviation = std::sqrt(squares[column] / count - offset * offset);
    moments.means.push_back(mean);
    moments.deviations.push_back(deviation > round_off * std::abs(mean) ? deviation : 0);
  }
  return moments;
}

}  // namespace dendrix
