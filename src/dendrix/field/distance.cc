#include "dendrix/field/distance.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "dendrix/field/interface.internal.h"

namespace dendrix {
namespace {

constexpr float kFar = std::numeric_limits<float>::infinity();

std::ptrdiff_t stride_of(const Grid& grid, int axis) {
  return static_cast<std::ptrdiff_t>(grid.index(axis == 0, axis == 1, axis == 2));
}

// Felzenszwalb and Huttenlocher's transform: replaces each value of a line by the least
// line[j] + (i − j)², which is the lower envelope of one parabola for each finite value.
class Envelope {
 public:
  Envelope(int count, bool wraps) : count_(count), wraps_(wraps), parabolas_(count + 2) {}

  void apply(float* line) {
    // No parabola wins beyond the lowest, so a ring can be cut open there.
    const int start = wraps_ ? static_cast<int>(std::min_element(line, line + count_) - line) : 0;
    const auto at = [&](int i) -> float& { return line[i < count_ ? i : i - count_]; };
    int size = 0;
    for (int i = start; i < start + count_ + (wraps_ ? 1 : 0); ++i) {
      if (at(i) == kFar) continue;
      const Parabola next{static_cast<double>(i), at(i) + static_cast<double>(i) * i};
      while (size > 1 && hides(parabolas_[size - 2], parabolas_[size - 1], next)) --size;
      parabolas_[size++] = next;
    }
    if (size == 0) return;
    parabolas_[size] = {0, kFar};
    const Parabola* lowest = parabolas_.data();
    for (int i = start; i < start + count_; ++i) {
      while (lowest[1].at(i) < lowest[0].at(i)) ++lowest;
      at(i) = static_cast<float>(lowest->at(i));
    }
  }

 private:
  struct Parabola {
    double vertex;
    double at_zero;
    double at(double x) const { return at_zero + x * (x - 2 * vertex); }
  };

  // Whether `middle` is nowhere below both of its neighbours.
  static bool hides(const Parabola& left, const Parabola& middle, const Parabola& right) {
    return (middle.at_zero - left.at_zero) * (right.vertex - middle.vertex) >=
           (right.at_zero - middle.at_zero) * (middle.vertex - left.vertex);
  }

  int count_;
  bool wraps_;
  std::vector<Parabola> parabolas_;
};

// Lets squared distances travel along one more axis.
void spread_along(Field& squared, int axis, Boundary boundary) {
  const int count = squared.grid().extents()[axis];
  const std::ptrdiff_t stride = stride_of(squared.grid(), axis);
  constexpr std::ptrdiff_t kBundle = 16;  // lines copied out together: one cache line of each row
  Envelope envelope(count, boundary == Boundary::kPeriodic);
  std::vector<float> lines(kBundle * count);
  for (std::size_t slab = 0; slab < squared.size(); slab += stride * count) {
    for (std::ptrdiff_t first = 0; first < stride; first += kBundle) {
      float* source = squared.data() + slab + first;
      const std::ptrdiff_t width = std::min(kBundle, stride - first);
      for (int i = 0; i < count; ++i) {
        for (int line = 0; line < width; ++line)
          lines[line * count + i] = source[i * stride + line];
      }
      for (int line = 0; line < width; ++line) envelope.apply(&lines[line * count]);
      for (int i = 0; i < count; ++i) {
        for (int line = 0; line < width; ++line)
          source[i * stride + line] = lines[line * count + i];
      }
    }
  }
}

// The squared distance from each node to the nearest crossing on its own line along `axis`.
Field squared_along(const Field& phi, std::span<const Crossing> crossings, int axis,
                    Boundary boundary) {
  const Grid& grid = phi.grid();
  const int count = grid.extents()[axis];
  const std::ptrdiff_t stride = stride_of(grid, axis);
  Field squared(grid, kFar);
  const auto walk = [&](const Node& start, int step, float distance) {
    const std::size_t line = grid.index(start[0], start[1], start[2]) - start[axis] * stride;
    const bool solid = is_solid(value_at(phi, start));
    for (int i = start[axis];; i += step, ++distance) {
      if (i < 0 || i == count) {
        if (boundary != Boundary::kPeriodic) return;
        i -= step * count;
      }
      const std::size_t cell = line + i * stride;
      if (is_solid(phi[cell]) != solid || !(distance * distance < squared[cell])) return;
      squared[cell] = distance * distance;
    }
  };
  for (const Crossing& crossing : crossings) {
    if (crossing.axis != axis) continue;
    walk(crossing.from, -1, crossing.fraction);
    walk(crossing.to, 1, 1 - crossing.fraction);
  }
  return squared;
}

// Close by, the interface passes between the crossings. A small disc on each fills the gaps.
void approach_facet(Field& squared, const Crossing& crossing, const Facet& facet,
                    Boundary boundary) {
  constexpr double kDiscRadius = 0.5;
  const Grid& grid = squared.grid();
  Node low = crossing.from, high = crossing.from;
  for (int axis = 0; axis < grid.rank(); ++axis) {
    low[axis] -= 1;
    high[axis] += axis == crossing.axis ? 2 : 1;
    if (boundary == Boundary::kPeriodic) continue;
    low[axis] = std::max(low[axis], 0);
    high[axis] = std::min(high[axis], grid.extents()[axis] - 1);
  }
  for (int z = low[2]; z <= high[2]; ++z) {
    for (int y = low[1]; y <= high[1]; ++y) {
      float* row = &squared(0, fold_index(y, grid.ny, boundary), fold_index(z, grid.nz, boundary));
      for (int x = low[0]; x <= high[0]; ++x) {
        const Vector offset{x - facet.position[0], y - facet.position[1], z - facet.position[2]};
        const double height = dot(offset, facet.normal);
        const double aside = std::sqrt(std::abs(dot(offset, offset) - height * height));
        const double past_rim = std::max(aside - kDiscRadius, 0.0);
        float& nearest = row[fold_index(x, grid.nx, boundary)];
        nearest = std::min(nearest, static_cast<float>(height * height + past_rim * past_rim));
      }
    }
  }
}

Field signed_distance(const Field& phi, std::span<const Crossing> crossings, Boundary boundary) {
  const Grid& grid = phi.grid();
  Field nearest = squared_along(phi, crossings, 0, boundary);
  for (int axis = 1; axis < grid.rank(); ++axis) {
    spread_along(nearest, axis, boundary);
    Field squared = squared_along(phi, crossings, axis, boundary);
    for (int earlier = 0; earlier < axis; ++earlier) spread_along(squared, earlier, boundary);
    std::ranges::transform(nearest, squared, nearest.begin(), std::ranges::min);
  }
  for (const Crossing& crossing : crossings) {
    approach_facet(nearest, crossing, facet_at(crossing, phi, boundary), boundary);
  }
  const auto diagonal = static_cast<float>(std::hypot(grid.nx, grid.ny, grid.nz - 1));
  for (std::size_t cell = 0; cell < phi.size(); ++cell) {
    const float distance = std::min(std::sqrt(std::abs(nearest[cell])), diagonal);
    nearest[cell] = is_solid(phi[cell]) ? -distance : distance;
  }
  return nearest;
}

// The mean, over the interface of `phi`, of the gap between two signed distances.
double mean_gap(const Field& phi, std::span<const Crossing> crossings, const Field& a,
                const Field& b, Boundary boundary) {
  const auto gap = [&](const Node& node) { return value_at(a, node) - value_at(b, node); };
  double sum = 0, total_area = 0;
  for (const Crossing& crossing : crossings) {
    const double area = facet_at(crossing, phi, boundary).area;
    sum += area * std::abs(std::lerp(gap(crossing.from), gap(crossing.to), crossing.fraction));
    total_area += area;
  }
  return sum / total_area;
}

// How far an interface must move for the solid to vanish, or to fill the grid.
double distance_to_constant(const Field& distance, bool solid) {
  return solid ? std::ranges::max(distance) : -std::ranges::min(distance);
}

}  // namespace

Field signed_distance(const Field& phi, Boundary boundary) {
  return signed_distance(phi, find_crossings(phi, boundary), boundary);
}

double interface_distance(const Field& a, const Field& b, Boundary boundary) {
  const std::vector<Crossing> on_a = find_crossings(a, boundary);
  const std::vector<Crossing> on_b = find_crossings(b, boundary);
  if (on_a.empty() && on_b.empty()) return 0;
  const Field to_a = signed_distance(a, on_a, boundary), to_b = signed_distance(b, on_b, boundary);
  if (on_a.empty()) return distance_to_constant(to_b, is_solid(a[0]));
  if (on_b.empty()) return distance_to_constant(to_a, is_solid(b[0]));
  return (mean_gap(a, on_a, to_a, to_b, boundary) + mean_gap(b, on_b, to_a, to_b, boundary)) / 2;
}

}  // namespace dendrix
