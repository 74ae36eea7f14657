#include <algorithm>
#include <cmath>
#include <numbers>

#include "dendrix/solver/model.internal.h"

namespace dendrix {
namespace {

using std::numbers::pi;

constexpr Bounds kAnisotropy{.min = 0, .max = 0.5};
constexpr Bounds kFolds{.min = 1, .max = 1000};
constexpr Bounds kAngle{.min = -1000, .max = 1000};
constexpr Bounds kModerate{.min = -1e6, .max = 1e6};

// Kept positive and finite, since surrogates take its logarithm.
double ratio(double numerator, double denominator) {
  constexpr double kLeast = 1e-12;
  return std::max(numerator, kLeast) / std::max(denominator, kLeast);
}

Equations kobayashi_equations(const Point& p, int /*rank*/) {
  return {.width = p.at("epsilon"),
          .relaxation = p.at("tau"),
          .well = 0.25,
          .drive = p.at("alpha") / (2 * pi),
          .noise = 0.5,
          .diffusivity = 1,
          .latent = p.at("kappa") / 2,
          .inverse_gamma = 1 / p.at("gamma"),
          .t_eq = p.at("t_eq"),
          .delta = p.at("delta"),
          .folds = static_cast<int>(p.at("j")),
          .orientation = p.at("theta0"),
          .ambient = 0,
          .well_curvature = 0.5,
          .coupling = p.at("kappa") * p.at("alpha") * p.at("gamma") / (4 * pi)};
}

double kobayashi_seed(double distance, double radius, double dx, const Equations& /*equations*/) {
  constexpr double kInside = 1 - 1e-9;  // a node on the rim is liquid, however it was rounded
  return distance < kInside * (radius > 0 ? radius : std::sqrt(5.0) * dx) ? 1 : -1;
}

Point kobayashi_groups(const Point& p) {
  const double epsilon = p.at("epsilon");
  const double speed = ratio(epsilon * p.at("alpha"), p.at("tau"));
  return {{"speed", speed},
          {"critical_radius", ratio(epsilon, p.at("alpha"))},
          {"solid_limit", ratio(p.at("t_eq"), p.at("kappa"))}};
}

// The coupling at which the interface has no kinetic undercooling.
double karma_rappel_lambda(const Point& p) {
  return p.at("diffusivity") * p.at("tau0") / (0.6267 * p.at("w0") * p.at("w0"));
}

Equations karma_rappel_equations(const Point& p, int rank) {
  const double lambda = karma_rappel_lambda(p);
  const double narrowest = 1 - p.at("delta") * (rank == 2 ? 1 : 5.0 / 3);
  return {.width = p.at("w0"),
          .relaxation = p.at("tau0"),
          .well = 1,
          .drive = lambda,
          .noise = 1,
          .diffusivity = p.at("diffusivity"),
          .latent = 0.5,
          .t_eq = p.at("undercooling"),
          .delta = p.at("delta"),
          .folds = static_cast<int>(p.at("j")),
          .orientation = p.at("theta0"),
          .ambient = -p.at("undercooling"),
          // The slope of λU(1 − ψ²)² is at most 1.54 λ|U|.
          .well_curvature = 2 + 1.54 * lambda * p.at("undercooling"),
          .coupling = lambda / 2,
          .least_mobility = narrowest * narrowest};
}

double karma_rappel_seed(double distance, double radius, double /*dx*/,
                         const Equations& equations) {
  const double inside = (radius > 0 ? radius : 8 * equations.width) - distance;
  return std::tanh(inside / (std::numbers::sqrt2 * equations.width));
}

Point karma_rappel_groups(const Point& p) {
  const double capillary_length = 0.8839 * p.at("w0") / karma_rappel_lambda(p);
  const double undercooling = p.at("undercooling");
  // Slow needles in 2D have a Péclet number of about Δ²/π, and a speed in proportion to its square.
  return {{"speed", ratio(p.at("diffusivity") * std::pow(undercooling, 4), capillary_length)},
          {"critical_radius", ratio(capillary_length, undercooling)},
          {"solid_limit", ratio(undercooling, 1)}};
}

}  // namespace

const Model& model_of(PhysicsModel model) {
  static const Model kKobayashi{
      .parameters = {{"tau", 3e-4, kPositive, false},
                     {"epsilon", 0.01, kPositive, false},
                     {"kappa", 1.8, kNotNegative, false},
                     {"delta", 0.02, kAnisotropy, false},
                     {"j", 4, kFolds, true},
                     // Above 1, |m| can pass ½, and a bulk phase is no longer stable.
                     {"alpha", 0.9, {.min = 0, .max = 1}, false},
                     {"theta0", 0.2, kAngle, false},
                     {"gamma", 10, {.min = 1e-6, .max = 1e6}, false},
                     {"t_eq", 1, kModerate, false}},
      .dx = 0.03,
      .dt = 1e-4,
      .width_name = "epsilon",
      .coarsest_spacing = 3,
      .equations = kobayashi_equations,
      .seed_profile = kobayashi_seed,
      .growth_groups = kobayashi_groups};
  static const Model kKarmaRappel{
      .parameters = {{"w0", 1, kPositive, false},
                     {"tau0", 1, kPositive, false},
                     {"diffusivity", 10, kPositive, false},
                     {"undercooling", 0.3, {.min = 0, .max = 10}, false},
                     {"delta", 0.05, kAnisotropy, false},
                     {"j", 4, kFolds, true},
                     {"theta0", 0, kAngle, false}},
      .dx = 0.8,
      .dt = 0.025,
      .width_name = "w0",
      .coarsest_spacing = 0.4,
      .equations = karma_rappel_equations,
      .seed_profile = karma_rappel_seed,
      .growth_groups = karma_rappel_groups};
  return model == PhysicsModel::kKobayashi ? kKobayashi : kKarmaRappel;
}

Equations equations_of(const SolverOptions& options, const Point& point) {
  return model_of(options.model).equations(point, options.domain.grid.rank());
}

std::vector<ParameterInfo> parameters_of(const SolverOptions& options) {
  return model_of(options.model).parameters;
}

}  // namespace dendrix
