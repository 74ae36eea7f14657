#include "dendrix/surrogate/neural/window.internal.h"

namespace dendrix::neural {
namespace {

// A crystal may reach in from across a periodic edge. Past the edge of half a symmetric field there
// is only what the window shows already, so less will do.
constexpr int kWholeMargin = 8;
constexpr int kHalfMargin = 2;

}  // namespace

Window::Axis::Axis(int first, int count, int direction, int least_margin)
    : first(first),
      count(count),
      direction(direction),
      size((count + 2 * least_margin + kSideMultiple - 1) / kSideMultiple * kSideMultiple),
      margin((size - count) / 2) {}

Window Window::whole(const Domain& domain) {
  return {domain, {0, domain.grid.nx, 1, kWholeMargin}, {0, domain.grid.ny, 1, kWholeMargin}};
}

Window Window::half(const Domain& domain, const Node& centre, bool turned) {
  const Grid& grid = domain.grid;
  const int direction = turned ? -1 : 1;
  return {domain,
          {centre[0] - direction * grid.centre()[0], grid.nx, direction, kHalfMargin},
          {centre[1], grid.ny / 2 + 1, direction, kHalfMargin}};
}

std::size_t Window::cell(int column, int row) const {
  const auto& [grid, boundary, dx] = domain_;
  return grid.index(fold_index(x(column), grid.nx, boundary),
                    fold_index(y(row), grid.ny, boundary));
}

std::vector<float> Window::view(const Field& field) const {
  std::vector<float> image;
  image.reserve(pixels());
  for (int row = 0; row < height(); ++row) {
    for (int column = 0; column < width(); ++column) image.push_back(field[cell(column, row)]);
  }
  return image;
}

Field assemble(const Grid& grid, const Symmetry& symmetry, std::span<const Window> windows,
               std::span<const std::vector<float>> images) {
  const std::vector<std::uint32_t> first = representatives(grid, symmetry);
  Field sums(grid);
  Field counts(grid);
  for (std::size_t index = 0; index < windows.size(); ++index) {
    const Window& window = windows[index];
    const float* pixel = images[index].data();
    for (int row = 0; row < window.height(); ++row) {
      for (int column = 0; column < window.width(); ++column, ++pixel) {
        if (window.in_margin(column, row)) continue;
        const std::size_t cell = first[window.cell(column, row)];
        sums[cell] += *pixel;
        counts[cell] += 1;
      }
    }
  }
  Field field(grid);
  for (std::size_t cell = 0; cell < field.size(); ++cell) {
    field[cell] = sums[first[cell]] / counts[first[cell]];
  }
  return field;
}

}  // namespace dendrix::neural
