// Answers that mathematics gives.

#include <complex>
#include <numbers>

#include "dendrix/solver/testing.internal.h"

namespace dendrix {
namespace {

using std::numbers::pi;

class PhysicsTest : public BackendTest {};
TEST_ON_EVERY_DEVICE(PhysicsTest);

// With trapezoid weights between walls.
double integral(const Exact& field, Boundary boundary) {
  const Node extents = field.grid().extents();
  double sum = 0;
  for (std::size_t i = 0; i < field.size(); ++i) {
    const Node node = field.grid().node(i);
    double weight = 1;
    for (int axis = 0; axis < field.grid().rank() && boundary == Boundary::kNoFlux; ++axis) {
      if (node[axis] == 0 || node[axis] == extents[axis] - 1) weight /= 2;
    }
    sum += weight * field[i];
  }
  return sum;
}

TEST_P(PhysicsTest, EnthalpyIsConserved) {
  for (const char* kind :
       {"grid = [37, 24]", "grid = [37, 24], scheme = 'biner'", "grid = [14, 15, 16], noise = 0.1",
        "grid = [30, 25], model = 'karma-rappel'"}) {
    for (const char* boundary : {"periodic", "no-flux"}) {
      const SolverOptions settings = options(
          fmt::format("{}, boundary = '{}', refine = 1, precision = 'double'", kind, boundary));
      const SolverPlan plan = plan_solution(settings, {});
      const double latent_heat = plan.point.find("kappa").value_or(1);
      const auto sum = [&](const Exact& f) { return integral(f, settings.domain.boundary); };
      const auto frames = solve_at(settings, plan, {0, 400});
      const double frozen = sum(frames[1].phi) - sum(frames[0].phi);
      EXPECT_GT(std::abs(frozen), 10) << kind;
      EXPECT_NEAR(sum(frames[1].temperature) - sum(frames[0].temperature), latent_heat * frozen,
                  1e-9)
          << kind << boundary;
    }
  }
}

// Without latent heat, a flat front is a travelling wave of speed √2 ε m / τ.
TEST_P(PhysicsTest, FlatFrontHasTheExactSpeed) {
  const SolverOptions settings =
      options("grid = [400, 8], dx = 0.0025, dt = 1e-6, boundary = 'no-flux'");
  Exact phi(settings.domain.grid);
  for (std::size_t i = 0; i < phi.size(); ++i) phi[i] = phi.grid().node(i)[0] < 80;
  const auto frames = solve_at(
      settings, plan_from_fields(settings, {{"kappa", 0}, {"delta", 0}}, phi, {}), {6000, 16000});
  const auto position = [](const Solution& s) {
    return integral(s.phi, Boundary::kNoFlux) / 7 * 0.0025;
  };
  const double speed = std::sqrt(2) * 0.01 * (0.9 / pi * std::atan(10)) / 3e-4;
  EXPECT_NEAR((position(frames[1]) - position(frames[0])) / 0.01, speed, 0.002 * speed);
}

// From three solutions, each with half the step of the last. In the mean, because a seed's profile
// has a cusp at its centre.
double observed_order(const std::vector<Solution>& solutions) {
  const auto change = [&](int from) {
    double sum = 0;
    for (std::size_t i = 0; i < solutions[0].phi.size(); ++i)
      sum += std::abs(solutions[from].phi[i] - solutions[from + 1].phi[i]);
    return sum;
  };
  return std::log2(change(0) / change(1));
}

TEST_P(PhysicsTest, ErrorIsOfSecondOrderInSpace) {
  for (const char* grid : {"[25, 25]", "[15, 15, 15]"}) {
    std::vector<Solution> solutions;
    for (const int refine : {1, 2, 4}) {
      // So short a step that every grid takes it whole, and its error is the same.
      solutions.push_back(
          solved(options(fmt::format(
                     "model = 'karma-rappel', grid = {}, dx = 0.5, dt = 5e-4, steps = 400, "
                     "refine = {}, precision = 'double', seeds = [{{radius = 1.5}}]",
                     grid, refine)),
                 {{"diffusivity", 1}, {"delta", 0.01}, {"w0", 1}}));
    }
    EXPECT_NEAR(observed_order(solutions), 2, 0.2) << grid;
  }
}

TEST_P(PhysicsTest, ErrorIsOfFirstOrderInTime) {
  std::vector<Solution> solutions;
  for (const int steps : {400, 800, 1600}) {
    solutions.push_back(solved(options(fmt::format(
        "grid = [24, 24], precision = 'double', steps = {}, dt = {}", steps, 4e-3 / steps))));
  }
  EXPECT_NEAR(observed_order(solutions), 1, 0.05);
}

// Fine grids take steps so short that the far field warms by less than the rounding of −0.3.
TEST_P(PhysicsTest, SinglePrecisionKeepsSlowWarming) {
  const SolverOptions settings = options(
      "model = 'karma-rappel', grid = [32, 8], dx = 10, dt = 5e-4, steps = 20000, refine = 1");
  const Grid& grid = settings.domain.grid;
  Exact wave(grid);
  for (std::size_t i = 0; i < wave.size(); ++i)
    wave[i] = -0.3 + 1e-3 * std::cos(pi * grid.node(i)[0] / 16);
  const Solution end = solved(settings, plan_from_fields(settings, {}, Exact(grid, 0), wave));
  const double decay = std::exp(-10 * std::pow(2 * pi / 320, 2) * 10);
  EXPECT_NEAR(end.temperature[0], -0.3 + 1e-3 * decay, 1e-6);
}

TEST_P(PhysicsTest, CornersOfThePapersBoxNeitherOvershootNorFlicker) {
  const std::vector<std::tuple<std::string, double, double>> box{{"tau", 1.72e-4, 6e-4},
                                                                 {"epsilon", 0.005, 0.0195},
                                                                 {"kappa", 1, 3.6},
                                                                 {"delta", 0.001, 0.04},
                                                                 {"j", 4, 6},
                                                                 {"alpha", 0.4, 0.9},
                                                                 {"theta0", 0.1, 0.4}};
  for (int corner = 0; corner <= 128; ++corner) {
    Point point;
    for (std::size_t i = 0; i < box.size() && corner < 128; ++i) {
      const auto& [name, low, high] = box[i];
      point.set(name, (corner >> i) % 2 == 0 ? low : high);
    }
    const SolverOptions settings =
        options(fmt::format("grid = [40, 40], refine = 1, dt = {}", corner < 128 ? 1e-4 : 3e-4));
    const auto frames = solve_at(settings, plan_solution(settings, point), {600, 601, 602, 603});
    double flicker = 0;  // how far a temperature goes up, down and up again, or the reverse
    for (std::size_t i = 0; i < frames[0].phi.size(); ++i) {
      const auto rise = [&](int n) {
        return frames[n + 1].temperature[i] - frames[n].temperature[i];
      };
      flicker = std::max({flicker, std::min({rise(0), -rise(1), rise(2)}),
                          std::min({-rise(0), rise(1), -rise(2)})});
    }
    EXPECT_LT(flicker, 1e-4) << point.describe();
    EXPECT_GT(std::ranges::min(frames[0].phi), -0.02) << point.describe();
    EXPECT_LT(std::ranges::max(frames[0].phi), 1.02) << point.describe();
  }
}

TEST_P(PhysicsTest, ThinSixFoldCrystalIsNotSquaredByTheGrid) {
  const Exact phi = solved(options("steps = 2000"), {{"epsilon", 0.006}, {"j", 6}}).phi;
  const auto harmonic = [&](int folds) {
    std::complex<double> sum;
    for (std::size_t i = 0; i < phi.size(); ++i) {
      const Node node = phi.grid().node(i);
      sum += phi[i] * std::polar(1.0, folds * std::atan2(node[1] - 49, node[0] - 49));
    }
    return std::abs(sum);
  };
  EXPECT_GT(harmonic(6), harmonic(4));
}

// One step from φ = ½ at T = T_eq changes φ by (dt/τ) a χ / 4, with χ uniform in (−½, ½).
TEST_P(PhysicsTest, NoiseIsUniformAndUncorrelated) {
  SolverOptions settings =
      options("grid = [203, 200], steps = 1, noise = 0.12, precision = 'double'");
  const auto draws = [&](std::uint64_t seed) {
    settings.seed = seed;
    const Grid& grid = settings.domain.grid;
    Exact chi =
        solved(settings, plan_from_fields(settings, {}, Exact(grid, 0.5), Exact(grid, 1))).phi;
    for (double& value : chi) value = (value - 0.5) / 0.01;
    return chi;
  };
  const Exact chi = draws(1);
  const auto covariance = [&](const Exact& other, std::size_t lag) {
    double sum = 0;
    for (std::size_t i = 0; i < chi.size(); ++i) sum += chi[i] * other[(i + lag) % chi.size()];
    return sum / chi.size();
  };
  EXPECT_NEAR(std::ranges::max(chi), 0.5, 1e-3);
  EXPECT_NEAR(std::ranges::min(chi), -0.5, 1e-3);
  EXPECT_NEAR(integral(chi, Boundary::kPeriodic) / chi.size(), 0, 0.006);  // 4 deviations, as below
  EXPECT_NEAR(covariance(chi, 0), 1.0 / 12, 0.0015);
  for (const int lag : {1, 8, 16, 203}) EXPECT_NEAR(covariance(chi, lag), 0, 0.0017) << lag;
  EXPECT_NEAR(covariance(draws(2), 0), 0, 0.0017);
}

// Without a drive, the mean of φ − ½ over a reported cell takes a random walk.
TEST_P(PhysicsTest, NoiseKeepsItsStrengthUnderRefinementAndSubsteps) {
  for (const int refine : {1, 3}) {
    const SolverOptions settings = options(fmt::format(
        "grid = [60, 60], steps = 1, noise = 1, precision = 'double', refine = {}", refine));
    const Grid& grid = settings.domain.grid;
    const Point still{{"tau", 1}, {"alpha", 0}, {"epsilon", 1e-6}};
    Checkpoint state;
    solve_at(settings, plan_from_fields(settings, still, Exact(grid, 0.5), {}), {1}, &state);
    const Exact psi = exact(state.phase);
    Exact mean(grid);
    for (std::size_t i = 0; i < psi.size(); ++i) {
      const Node node = psi.grid().node(i);
      mean(node[0] / refine, node[1] / refine) += psi[i] / 2 / (refine * refine);
    }
    double variance = 0;
    for (const double value : mean) variance += value * value / mean.size();
    EXPECT_NEAR(variance / (std::pow(1e-4 / 4, 2) / 12), 1, 0.1) << refine;
  }
}

}  // namespace
}  // namespace dendrix
