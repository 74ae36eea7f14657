// The solver against the equations as they are printed, in φ and with trigonometry.

#include <array>
#include <numbers>

#include "dendrix/core/random.h"
#include "dendrix/solver/testing.internal.h"

namespace dendrix {
namespace {

using Vector = std::array<double, 3>;

class LiteralSolver {
 public:
  LiteralSolver(const SolverOptions& options, const Point& point)
      : options_(options),
        point_(point),
        rank_(options.domain.grid.rank()),
        dx_(options.domain.dx),
        delta_(point.at("delta")),
        j_(point.at("j")),
        theta0_(point.at("theta0")) {}

  Solution step(const Solution& now, double h) const {
    Solution next = now;
    for (std::size_t i = 0; i < now.phi.size(); ++i) {
      const Node node = now.phi.grid().node(i);
      const double phi = now.phi[i];
      const double t = now.temperature[i];
      const double surface =
          options_.scheme == Scheme::kBiner ? biner(now.phi, node) : conservative(now.phi, node);
      if (options_.model == PhysicsModel::kKobayashi) {
        const double m = p("alpha") / std::numbers::pi * std::atan(p("gamma") * (p("t_eq") - t));
        const double change =
            h / p("tau") *
            (std::pow(p("epsilon"), 2) * surface + phi * (1 - phi) * (phi - 0.5 + m));
        next.phi[i] += change;
        next.temperature[i] += h * laplacian(now.temperature, node) + p("kappa") * change;
      } else {
        const double psi = 2 * phi - 1;
        const double w2 = p("w0") * p("w0");
        const double lambda = p("diffusivity") * p("tau0") / (0.6267 * w2);
        const double change =
            h / (p("tau0") * std::pow(width(gradient(now.phi, node)), 2)) *
            (2 * w2 * surface + (psi - lambda * t * (1 - psi * psi)) * (1 - psi * psi));
        next.phi[i] += change / 2;
        next.temperature[i] += h * p("diffusivity") * laplacian(now.temperature, node) + change / 2;
      }
    }
    return next;
  }

 private:
  double p(std::string_view name) const { return point_.at(name); }

  static Node moved(Node node, int axis, int by) {
    node[axis] += by;
    return node;
  }

  double at(const Exact& f, const Node& n) const {
    const Boundary boundary = options_.domain.boundary;
    return f(fold_index(n[0], f.grid().nx, boundary), fold_index(n[1], f.grid().ny, boundary),
             fold_index(n[2], f.grid().nz, boundary));
  }

  Vector gradient(const Exact& f, const Node& n) const {
    Vector g{};
    for (int axis = 0; axis < rank_; ++axis) {
      g[axis] = (at(f, moved(n, axis, 1)) - at(f, moved(n, axis, -1))) / (2 * dx_);
    }
    return g;
  }

  double laplacian(const Exact& f, const Node& n) const {
    double sum = 0;
    for (int axis = 0; axis < rank_; ++axis) {
      sum += at(f, moved(n, axis, 1)) + at(f, moved(n, axis, -1)) - 2 * at(f, n);
    }
    return sum / (dx_ * dx_);
  }

  double turn(const Vector& g) const { return j_ * (std::atan2(g[1], g[0]) - theta0_); }

  double width(const Vector& g) const {
    if (rank_ == 2) return 1 + delta_ * std::cos(turn(g));
    const double length = std::hypot(g[0], g[1], g[2]);
    if (length == 0) return 1 + delta_;
    double sum = 0;
    for (const double component : g) sum += std::pow(component / length, 4);
    return 1 - 3 * delta_ + 4 * delta_ * sum;
  }

  // The derivative of the gradient energy ½a²|∇φ|², taken numerically.
  double flux(const Exact& f, const Node& n, int axis) const {
    Vector g = gradient(f, n);
    const Vector beyond = gradient(f, moved(n, axis, 1));
    for (int i = 0; i < 3; ++i) g[i] = (g[i] + beyond[i]) / 2;
    g[axis] = (at(f, moved(n, axis, 1)) - at(f, n)) / dx_;
    const double step = 1e-5 * std::hypot(g[0], g[1], g[2]);
    const auto energy = [&](double shift) {
      Vector v = g;
      v[axis] += shift;
      return std::pow(width(v) * std::hypot(v[0], v[1], v[2]), 2) / 2;
    };
    return step == 0 ? 0 : (energy(step) - energy(-step)) / (2 * step);
  }

  double conservative(const Exact& f, const Node& n) const {
    double sum = 0;
    for (int axis = 0; axis < rank_; ++axis)
      sum += flux(f, n, axis) - flux(f, moved(n, axis, -1), axis);
    return sum / dx_;
  }

  double biner(const Exact& f, const Node& n) const {
    const auto twist = [&](int axis, int by) {
      const Vector g = gradient(f, moved(n, axis, by));
      return width(g) * -j_ * delta_ * std::sin(turn(g)) * g[1 - axis];
    };
    return (twist(1, 1) - twist(1, -1) - twist(0, 1) + twist(0, -1)) / (2 * dx_) +
           std::pow(width(gradient(f, n)), 2) * laplacian(f, n);
  }

  SolverOptions options_;
  Point point_;
  int rank_;
  double dx_, delta_, j_, theta0_;
};

class EquationsTest : public BackendTest {
 protected:
  static void expect_literal(const SolverOptions& options, const SolverPlan& plan) {
    Solution expected = solve_at(options, plan, {0}).at(0);
    const LiteralSolver literal(options, plan.point);
    for (int i = 0; i < options.steps * plan.substeps; ++i) {
      expected = literal.step(expected, options.dt / plan.substeps);
    }
    for (const Precision precision : {Precision::kSingle, Precision::kDouble}) {
      SolverOptions rounded = options;
      rounded.precision = precision;
      EXPECT_LT(largest_difference(solved(rounded, plan), expected),
                precision == Precision::kSingle ? 1e-5 : 1e-8)
          << to_inline_toml(options.to_value()) << plan.point.describe();
    }
  }

  // Random fields reach every direction of the gradient, and temperatures on both sides of melting.
  static void expect_literal_on_random_fields(const std::string& keys, const Point& point) {
    for (const char* boundary : {"periodic", "no-flux"}) {
      const SolverOptions settings = options(fmt::format(
          "{}, steps = 2, refine = 1, precision = 'double', boundary = '{}'", keys, boundary));
      Random random(1, keys);
      Exact phi(settings.domain.grid);
      Exact temperature(settings.domain.grid);
      for (double& value : phi) value = random.uniform();
      for (double& value : temperature) value = 3 * random.uniform() - 1;
      expect_literal(settings, plan_from_fields(settings, point, phi, temperature));
    }
  }
};
TEST_ON_EVERY_BACKEND(EquationsTest);

TEST_P(EquationsTest, MatchInTwoDimensions) {
  int nx = 8;
  for (const double j : {1, 2, 3, 4, 5, 6, 8, 13}) {
    const Point point{{"j", j}, {"delta", 0.04}, {"theta0", 0.3 - 0.1 * j}};
    for (const char* kind :
         {"scheme = 'conservative'", "scheme = 'biner'", "model = 'karma-rappel'"}) {
      expect_literal_on_random_fields(fmt::format("{}, grid = [{}, 8]", kind, nx), point);
      nx = 8 + (nx - 3) % 12;
    }
  }
}

TEST_P(EquationsTest, MatchInThreeDimensions) {
  expect_literal_on_random_fields("grid = [10, 9, 8], dt = 5e-5", {{"delta", 0.05}});
  expect_literal_on_random_fields("grid = [8, 9, 10], model = 'karma-rappel', dt = 0.005",
                                  {{"w0", 1.2}, {"tau0", 0.8}, {"diffusivity", 3}});
}

TEST_P(EquationsTest, MatchFromASharpSeedThatCrossesTheEdge) {
  for (const char* scheme : {"conservative", "biner"}) {
    const SolverOptions settings =
        options(fmt::format("grid = [41, 18], steps = 12, precision = 'double', scheme = '{}', "
                            "seeds = [{{position = [0.04, 0.49]}}]",
                            scheme));
    expect_literal(settings, plan_solution(settings, {{"j", 6}}));
  }
}

}  // namespace
}  // namespace dendrix
