#include "dendrix/core/random.h"
#include "dendrix/solver/sector.internal.h"
#include "dendrix/solver/testing.internal.h"

namespace dendrix {
namespace {

class SymmetryTest : public BackendTest {};
TEST_ON_EVERY_BACKEND(SymmetryTest);

Exact mapped(const Exact& field, const AxisMap& map, const Node& centre) {
  Exact image(field.grid());
  for (std::size_t i = 0; i < field.size(); ++i) {
    const Node node = field.grid().node(i);
    Node to = map({node[0] - centre[0], node[1] - centre[1], node[2] - centre[2]});
    for (int axis = 0; axis < 3; ++axis) {
      to[axis] =
          fold_index(centre[axis] + to[axis], field.grid().extents()[axis], Boundary::kPeriodic);
    }
    image(to[0], to[1], to[2]) = field[i];
  }
  return image;
}

TEST_P(SymmetryTest, OppositeOrientationsAreMirrorImages) {
  const SolverOptions settings = options("grid = [45, 40], steps = 400, symmetry = 'off'");
  for (const double j : {3, 4, 6}) {
    const Exact left = solved(settings, {{"j", j}, {"theta0", 0.2}}).phi;
    const Exact right = solved(settings, {{"j", j}, {"theta0", -0.2}}).phi;
    EXPECT_GT(largest_difference(left, right), 0.1);
    EXPECT_LT(largest_difference(left, mapped(right, mirror_of(1), {22, 19, 0})), 1e-5) << j;
  }
}

TEST_P(SymmetryTest, QuarterTurnLeavesAFourFoldCrystal) {
  const Exact phi = solved(options("grid = [101, 101], steps = 1500, symmetry = 'off'")).phi;
  EXPECT_LT(largest_difference(phi, mapped(phi, kQuarterTurn, {50, 50, 0})), 1e-5);
}

TEST_P(SymmetryTest, CubicCrystalHasEqualAxes) {
  const Exact phi =
      solved(options("grid = [21, 21, 21], steps = 100, precision = 'double', symmetry = 'off'"))
          .phi;
  EXPECT_GT(phi(10, 10, 14), 0.5);
  EXPECT_LT(largest_difference(phi, mapped(phi, {.axis = {1, 2, 0}}, {10, 10, 10})), 1e-10);
}

TEST_P(SymmetryTest, SectorMatchesTheWholeGrid) {
  Random random(1, "sectors");
  for (int trial = 0; trial < 60; ++trial) {
    const bool solid = trial % 10 == 9;
    const bool karma_rappel = trial % 7 == 6;
    const int nx = 8 + random.below(solid ? 5 : 16);
    const int ny = random.below(3) == 0 ? 8 + random.below(12) : nx;
    SolverOptions settings = options(fmt::format(
        "model = '{}', scheme = '{}', grid = [{}, {}{}], boundary = '{}', refine = {}, steps = {}, "
        "precision = 'double'",
        karma_rappel ? "karma-rappel" : "kobayashi",
        solid || karma_rappel || random.below(3) > 0 ? "conservative" : "biner", nx, ny,
        solid ? ", 9" : "", random.below(3) == 0 ? "no-flux" : "periodic",
        solid ? 1 : 1 + random.below(2), solid || karma_rappel ? 60 : 600));
    if (karma_rappel) settings.seeds[0].radius = 2.5;
    if (trial % 4 == 0 && !solid) {
      settings.seeds[0].position = {settings.domain.dx * random.below(nx),
                                    settings.domain.dx * random.below(ny)};
    }
    const double folds[] = {4, 4, 4, 6, 6, 8, 2, 3, 5};
    const Point point{{"j", solid ? 4 : folds[random.below(9)]},
                      {"theta0", random.below(3) * -0.15}};
    const Solution sector = solved(settings, point);
    settings.symmetry = SymmetryUse::kOff;
    EXPECT_LT(largest_difference(sector, solved(settings, point)), 1e-6)
        << to_inline_toml(settings.to_value()) << point.describe();
  }
}

Grid computed_box(const std::string& keys, const Point& point) {
  const SolverOptions options = options_from(keys);
  const Domain& domain = options.domain;
  return Sector(domain.grid, domain.boundary, plan_solution(options, point).traits.symmetry).box();
}

TEST(Sector, IsAsSmallAsTheSymmetryAllows) {
  EXPECT_EQ(computed_box("", {}), (Grid{51, 51}));
  EXPECT_EQ(computed_box("", {{"j", 6}}), (Grid{100, 51}));
  EXPECT_EQ(computed_box("", {{"j", 6}, {"theta0", 0}}), (Grid{51, 51}));
  EXPECT_EQ(computed_box("", {{"j", 5}, {"theta0", 0}}), (Grid{100, 51}));
  EXPECT_EQ(computed_box("grid = [100, 80]", {}), (Grid{100, 41}));
  EXPECT_EQ(computed_box("grid = [21, 21], boundary = 'no-flux'", {}), (Grid{11, 11}));
  EXPECT_EQ(computed_box("grid = [20, 30, 41]", {}), (Grid{11, 16, 21}));
}

TEST(Sector, IsTheWholeGridWhenTheSymmetryIsBroken) {
  EXPECT_EQ(computed_box("", {{"j", 5}}), (Grid{100, 100}));
  for (const char* keys : {"noise = 0.01", "boundary = 'no-flux'",
                           "seeds = [{}, {position = [1, 1]}]", "seeds = [{position = [1, 1]}]"}) {
    EXPECT_EQ(computed_box(keys, {}), (Grid{100, 100})) << keys;
  }
}

}  // namespace
}  // namespace dendrix
