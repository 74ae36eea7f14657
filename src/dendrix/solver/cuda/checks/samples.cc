#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numbers>

#include "dendrix/solver/cuda/checks/samples.internal.h"
#include "dendrix/solver/equations.internal.h"

namespace dendrix::cuda {
namespace {

using std::numbers::pi;

double starting_phase(Start start, double squared_distance, int side) {
  if (start == Start::kSeed) return squared_distance < 5 ? 1 : -1;
  const double distance = std::sqrt(squared_distance);
  if (start == Start::kRipples) return 0.9 * std::cos(pi / 8 * distance);
  // Sharp edges would meet in level ridges, where rounding alone picks the angle in Biner's scheme.
  const double depth =
      std::max(0.15 * side - distance, 0.08 * side - std::abs(distance - 0.5 * side));
  return std::clamp(depth / 1.7, -1.0, 1.0);
}

template <class Visit>
void for_each_node(const Layout& layout, const Visit& visit) {
  for (int z = 0; z < layout.box.nz; ++z) {
    for (int y = 0; y < layout.box.ny; ++y) {
      for (int x = 0; x < layout.box.nx; ++x) visit(Node{x, y, z}, layout.offset(x, y, z));
    }
  }
}

template <class Scalar>
void solve_batch(std::unique_ptr<Stepper<Scalar>> stepper, std::span<const Problem> problems,
                 const Sample& sample, std::vector<double>& values) {
  for (std::size_t run = 0; run < problems.size(); ++run) {
    stepper->load(run, [&](const auto& state) { fill_sample(problems[run], sample.start, state); });
  }
  stepper->advance(0, 1);
  stepper->read(0);  // which must not leave stale fields behind
  stepper->advance(1, sample.steps - 1);
  for (std::size_t run = 0; run < problems.size(); ++run) {
    const bool diverged = stepper->diverged(run);
    const State<const Scalar> state = stepper->read(run);
    for_each_node(state.layout, [&](const Node& /*node*/, std::size_t at) {
      values.push_back(diverged ? NAN : state.phase[at]);
      values.push_back(state.temperature[at]);
    });
  }
}

// Runs of every kind of j, boundary and sector, some too large for a block, with unequal substeps.
Sample planar_sample(const std::string& name, PhysicsModel model, Scheme scheme) {
  Sample sample{name, {}, 8};
  for (Recipe recipe : std::vector<Recipe>{
           {.grid = {8, 8}, .j = 1},
           {.grid = {37, 53}, .boundary = Boundary::kNoFlux, .j = 3, .noise = 0.1},
           {.grid = {40, 40}, .symmetry = {kQuarterTurn}, .epsilon = 0.03},
           {.grid = {150, 130}, .j = 6, .noise = 0.1},
           {.grid = {44, 31}, .symmetry = {kHalfTurn}, .j = 6},
           {.grid = {530, 9}, .boundary = Boundary::kNoFlux, .epsilon = 0.03, .j = 8},
           {.grid = {33, 25}, .symmetry = {mirror_of(0), mirror_of(1)}, .j = 2, .theta0 = 0},
           {.grid = {260, 260}, .symmetry = {kQuarterTurn}, .theta0 = -0.3},
           {.grid = {9, 1500}, .j = 5}}) {
    recipe.model = model;
    recipe.scheme = scheme;
    sample.problems.push_back(problem_of(recipe));
  }
  return sample;
}

Sample cubic_sample(const std::string& name, PhysicsModel model) {
  const std::vector<AxisMap> mirrors{mirror_of(0), mirror_of(1), mirror_of(2)};
  Sample sample{name, {}, 6};
  for (Recipe recipe : std::vector<Recipe>{
           {.grid = {37, 19, 14}, .noise = 0.1},
           {.grid = {11, 9, 13}, .boundary = Boundary::kNoFlux, .noise = 0.1},
           {.grid = {21, 22, 23}, .symmetry = mirrors, .epsilon = 0.03},
           {.grid = {257, 9, 17}, .boundary = Boundary::kNoFlux, .symmetry = mirrors}}) {
    recipe.model = model;
    sample.problems.push_back(problem_of(recipe));
  }
  return sample;
}

}  // namespace

int exit_status_on_card(bool (*work)(const Gpu&)) {
  int failure = 77;
  try {
    const Gpu& gpu = card();
    failure = 1;
    return work(gpu) ? 0 : failure;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return failure;
  }
}

Problem problem_of(const Recipe& recipe) {
  constexpr double kDx = 0.03;
  constexpr double kDt = 1e-4;
  constexpr double kGamma = 10;
  const bool kobayashi = recipe.model == PhysicsModel::kKobayashi;
  const Equations equations{.width = recipe.epsilon,
                            .relaxation = recipe.tau,
                            .well = 0.25,
                            .drive = kobayashi ? recipe.alpha / (2 * pi) : recipe.alpha,
                            .noise = 0.5,
                            .diffusivity = 1,
                            .latent = recipe.kappa / 2,
                            .inverse_gamma = 1 / kGamma,
                            .t_eq = 1,
                            .delta = recipe.delta,
                            .folds = recipe.j,
                            .orientation = recipe.theta0,
                            .well_curvature = 0.5,
                            .coupling = recipe.kappa * recipe.alpha * kGamma / (4 * pi)};
  const int substeps = stable_substeps(equations, recipe.grid.rank(), kDx, kDt);
  return {recipe.model,
          recipe.scheme,
          Sector(recipe.grid, recipe.boundary, {recipe.grid.centre(), recipe.symmetry}),
          discretise(equations, kDx, kDt / substeps, recipe.noise),
          substeps,
          static_cast<std::uint64_t>(recipe.j)};
}

template <class Scalar>
void fill_sample(const Problem& problem, Start start, const State<Scalar>& state) {
  const Sector& sector = problem.sector;
  const int shift = start == Start::kShell && sector.group().size() == 1 ? 2 : 0;
  std::array<std::vector<double>, 3> squares;
  for (int axis = 0; axis < 3; ++axis) {
    for (int local = 0; local < sector.box().extents()[axis]; ++local) {
      const double gap = sector.image({}, axis, local) - sector.grid().centre()[axis];
      squares[axis].push_back(std::pow(gap - (axis < sector.grid().rank() ? shift : 0), 2));
    }
  }
  const int side = std::min(sector.grid().nx, sector.grid().ny);
  for_each_node(state.layout, [&](const Node& node, std::size_t at) {
    const double squared = squares[0][node[0]] + squares[1][node[1]] + squares[2][node[2]];
    state.phase[at] = starting_phase(start, squared, side);
    state.temperature[at] = 0;
  });
}

template void fill_sample(const Problem&, Start, const State<float>&);
template void fill_sample(const Problem&, Start, const State<double>&);

std::vector<Sample> samples() {
  return {planar_sample("kobayashi", PhysicsModel::kKobayashi, Scheme::kConservative),
          planar_sample("biner", PhysicsModel::kKobayashi, Scheme::kBiner),
          planar_sample("karma_rappel", PhysicsModel::kKarmaRappel, Scheme::kConservative),
          cubic_sample("kobayashi_3d", PhysicsModel::kKobayashi),
          cubic_sample("karma_rappel_3d", PhysicsModel::kKarmaRappel),
          {"papers_problem",
           {problem_of({.grid = {100, 100}, .symmetry = {kQuarterTurn}}),
            problem_of({.grid = {100, 100}, .symmetry = {kHalfTurn}, .j = 6})},
           500,
           Start::kSeed},
          {"several_legs",
           {problem_of({.grid = {12, 10}, .epsilon = 0.42, .noise = 0.1}),
            problem_of({.grid = {10, 12}, .j = 6}),
            problem_of({.grid = {9, 14}, .epsilon = 0.35, .j = 3, .noise = 0.1})},
           6}};
}

std::vector<double> solve_sample(const Backend& backend, const Sample& sample,
                                 Precision precision) {
  const Problem& largest = *std::ranges::max_element(
      sample.problems, {}, [](const Problem& problem) { return problem.sector.box().cells(); });
  const std::size_t batch_size = backend.batch_size(largest, precision);
  std::vector<double> values;
  for (std::span<const Problem> left = sample.problems; !left.empty();) {
    const auto batch = left.first(std::min(batch_size, left.size()));
    if (precision == Precision::kSingle) {
      solve_batch(backend.single_stepper(batch), batch, sample, values);
    } else {
      solve_batch(backend.double_stepper(batch), batch, sample, values);
    }
    left = left.subspan(batch.size());
  }
  return values;
}

double largest_gap(const std::vector<double>& a, const std::vector<double>& b) {
  if (a.size() != b.size() || a.empty()) return NAN;
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double gap = std::abs(a[i] - b[i]);
    if (std::isnan(gap) || gap > largest) largest = gap;
  }
  return largest;
}

double tolerance(const Sample& sample, Precision precision) {
  if (precision == Precision::kDouble) return 1e-9;
  return sample.steps >= 500 ? 2e-3 : 1e-4;
}

}  // namespace dendrix::cuda
