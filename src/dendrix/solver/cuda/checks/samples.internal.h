#pragma once

// Problems made without the rest of dendrix, and a way to solve them on any back end.

#include <string>
#include <vector>

#include "dendrix/solver/cuda/gpu.internal.h"
#include "dendrix/solver/stepper.internal.h"

namespace dendrix::cuda {

// The body of a program: 0 if `work` returns true, or else 1. Without a GPU it prints the cause and
// gives 77, which CTest and bench/cuda.py take as a skip.
int exit_status_on_card(bool (*work)(const Gpu&));

// At dx = 0.03 and dt = 1e-4, with Kobayashi's parameters. Karma and Rappel's model takes the same
// numbers, but for its drive.
struct Recipe {
  Grid grid;
  Boundary boundary = Boundary::kPeriodic;
  std::vector<AxisMap> symmetry = {};
  PhysicsModel model = PhysicsModel::kKobayashi;
  Scheme scheme = Scheme::kConservative;
  double tau = 3e-4;
  double epsilon = 0.01;
  double kappa = 1.8;
  double delta = 0.02;
  int j = 4;
  double alpha = 0.9;
  double theta0 = 0.2;
  double noise = 0;
};

Problem problem_of(const Recipe& recipe);

enum class Start {
  kSeed,     // the papers', at the centre
  kRipples,  // shells 16 cells apart, so that no cell is bulk
  kShell,    // a ball, and a shell that crosses the edges; off centre if there is no symmetry
};

// At a temperature of 0.
template <class Scalar>
void fill_sample(const Problem& problem, Start start, const State<Scalar>& state);

struct Sample {
  std::string name;
  std::vector<Problem> problems;
  int steps;
  Start start = Start::kShell;
};

// Batches that between them take every path through the kernels.
std::vector<Sample> samples();

// ψ and the temperature at each node of each run's box; NaN for a run that has diverged.
std::vector<double> solve_sample(const Backend& backend, const Sample& sample, Precision precision);

// NaN if either has one.
double largest_gap(const std::vector<double>& a, const std::vector<double>& b);

// How far two back ends may differ on a sample.
double tolerance(const Sample& sample, Precision precision);

}  // namespace dendrix::cuda
