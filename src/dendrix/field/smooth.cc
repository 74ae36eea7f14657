#include "dendrix/field/smooth.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dendrix {
namespace {

constexpr int kPasses = 3;

// A moving average over `radius` nodes each way, and a share of the next one. That share lets it
// have any variance (Gwosdek, Grewenig, Bruhn and Weickert, 2011).
struct Box {
  explicit Box(double variance) {
    radius = static_cast<int>((std::sqrt(12 * variance + 1) - 1) / 2);
    const double share = (2 * radius + 1) * (variance - radius * (radius + 1) / 3.0) /
                         (2 * ((radius + 1.0) * (radius + 1) - variance));
    inner = 1 / (2 * radius + 1 + 2 * share);
    outer = share * inner;
  }

  int radius;
  float inner;
  float outer;
};

// Along the slow axis of a `rows` × `columns` array, so that each step works on a whole row. Those
// of `in` lie `stride` apart.
void average_rows(const float* in, std::size_t stride, float* out, int rows, std::size_t columns,
                  const Box box, Boundary boundary) {
  const auto row = [&](int index) { return in + fold_index(index, rows, boundary) * stride; };
  std::vector<float> sum(columns);
  for (int index = -box.radius; index <= box.radius; ++index) {
    std::transform(sum.begin(), sum.end(), row(index), sum.begin(), std::plus());
  }
  for (int index = 0; index < rows; ++index, out += columns) {
    const float* behind = row(index - box.radius - 1);
    const float* oldest = row(index - box.radius);
    const float* ahead = row(index + box.radius + 1);
    for (std::size_t i = 0; i < columns; ++i) {
      out[i] = box.inner * sum[i] + box.outer * (behind[i] + ahead[i]);
    }
    for (std::size_t i = 0; i < columns; ++i) sum[i] += ahead[i] - oldest[i];
  }
}

void transpose(const float* in, float* out, std::size_t rows, std::size_t columns) {
  constexpr std::size_t kBand = 16;  // rows that are read side by side
  for (std::size_t first = 0; first < rows; first += kBand) {
    const std::size_t end = std::min(first + kBand, rows);
    for (std::size_t column = 0; column < columns; ++column) {
      for (std::size_t row = first; row < end; ++row) {
        out[column * rows + row] = in[row * columns + column];
      }
    }
  }
}

// Blurs along the slowest axis, which has `rows` nodes, and makes it the fastest.
Field blurred_and_turned(const Field& field, int rows, const Box box, Boundary boundary) {
  constexpr std::size_t kStripCells = 24'000;  // all the passes over a strip stay in the cache
  const std::size_t columns = field.size() / rows;
  const std::size_t strip =
      std::min(columns, std::max<std::size_t>(kStripCells / rows / 16, 2) * 16);
  std::vector<float> done(rows * strip), next(done.size());
  Field result(field.grid());
  for (std::size_t first = 0; first < columns; first += strip) {
    const std::size_t width = std::min(strip, columns - first);
    average_rows(field.data() + first, columns, done.data(), rows, width, box, boundary);
    for (int pass = 1; pass < kPasses; ++pass) {
      average_rows(done.data(), width, next.data(), rows, width, box, boundary);
      std::swap(done, next);
    }
    transpose(done.data(), result.data() + first * rows, rows, width);
  }
  return result;
}

}  // namespace

Field smooth(const Field& field, double width, Boundary boundary) {
  const Box box(width * width / kPasses);
  const Node extents = field.grid().extents();
  const int slowest = field.grid().rank() - 1;
  // The last turn restores the order of the axes.
  Field result = blurred_and_turned(field, extents[slowest], box, boundary);
  for (int axis = slowest - 1; axis >= 0; --axis) {
    result = blurred_and_turned(result, extents[axis], box, boundary);
  }
  return result;
}

double interpolate(const Field& field, const Vector& position, Boundary boundary) {
  const Node extents = field.grid().extents();
  const int rank = field.grid().rank();
  std::array<std::array<int, 2>, 3> index{};
  Vector fraction{};
  for (int k = 0; k < rank; ++k) {
    const int below = static_cast<int>(std::floor(position[k]));
    index[k] = {fold_index(below, extents[k], boundary),
                fold_index(below + 1, extents[k], boundary)};
    fraction[k] = position[k] - below;
  }
  const auto blend = [&](int axis, const auto& at) {
    return (1 - fraction[axis]) * at(index[axis][0]) + fraction[axis] * at(index[axis][1]);
  };
  const auto in_plane = [&](int z) {
    return blend(1, [&](int y) { return blend(0, [&](int x) { return field(x, y, z); }); });
  };
  return rank == 2 ? in_plane(0) : blend(2, in_plane);
}

Vector gradient(const Field& field, const Node& node, Boundary boundary) {
  Vector slope{};
  const Node extents = field.grid().extents();
  for (int axis = 0; axis < field.grid().rank(); ++axis) {
    const auto beside = [&](int step) {
      Node other = node;
      other[axis] = fold_index(node[axis] + step, extents[axis], boundary);
      return field(other[0], other[1], other[2]);
    };
    slope[axis] = (beside(1) - beside(-1)) / 2;
  }
  return slope;
}

}  // namespace dendrix
