// Prints the CPU time that the distance and shape measures take, for stars that fill their grids.

#include <fmt/format.h>

#include <ctime>

#include "dendrix/field/distance.h"
#include "dendrix/field/shape.h"
#include "dendrix/field/testing.internal.h"

namespace dendrix {
namespace {

Field star(const Grid& grid) {
  const Node centre = grid.centre();
  const double reach = 0.45 * std::min(grid.nx, grid.ny);
  return draw(grid, {centre[0] + 0.0, centre[1] + 0.0, centre[2] + 0.0},
              [&](double x, double y, double z) {
                const double radius = std::hypot(x, y, z) + 1e-9;
                const double quartic = std::pow(x, 4) + std::pow(y, 4) + std::pow(z, 4);
                return radius - reach * quartic / std::pow(radius, 4);
              });
}

double nanoseconds_a_cell(const Grid& grid, const std::function<void()>& work) {
  const std::size_t repeats = 1 + 10'000'000 / grid.cells();
  const std::clock_t start = std::clock();
  for (std::size_t repeat = 0; repeat < repeats; ++repeat) work();
  return 1e9 * (std::clock() - start) / CLOCKS_PER_SEC / (repeats * grid.cells());
}

void print_row(const Grid& grid) {
  const Field phi = star(grid);
  const Domain domain{grid, Boundary::kPeriodic};
  fmt::print("| {} | {:.0f} | {:.0f} |\n", grid.describe(),
             nanoseconds_a_cell(grid, [&] { measure_shape(phi, domain); }),
             nanoseconds_a_cell(grid, [&] { signed_distance(phi, domain.boundary); }));
}

}  // namespace
}  // namespace dendrix

int main() try {
  fmt::print("| Grid | All measures, ns a cell | Signed distance, ns a cell |\n|---|---|---|\n");
  using dendrix::Grid;
  for (const Grid& grid :
       {Grid{37, 53}, Grid{100, 100}, Grid{1500, 700}, Grid{4096, 4096}, Grid{96, 96, 96}}) {
    dendrix::print_row(grid);
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
