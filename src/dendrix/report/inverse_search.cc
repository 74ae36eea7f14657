#include "dendrix/report/inverse_search.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

namespace dendrix {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

// In the unit cube. Wide, because a surrogate is rough at finer scales.
constexpr double kDifference = 0.04;
constexpr double kLongestStep = 0.4;

VectorXd as_vector(const std::vector<double>& values) {
  return VectorXd::Map(values.data(), values.size());
}

Point point_at(const ParameterSpace& space, const VectorXd& unit) {
  return space.from_unit({unit.data(), static_cast<std::size_t>(unit.size())});
}

// By the unit coordinates; 0 for a choice.
MatrixXd slopes_at(const VectorXd& unit, const ParameterSpace& space, const Residuals& guide) {
  std::vector<Point> points{point_at(space, unit)};
  std::vector<std::pair<int, double>> moves;
  for (int axis = 0; axis < unit.size(); ++axis) {
    if (!space.axis(axis).is_range()) continue;
    moves.emplace_back(axis, unit[axis] < 0.5 ? kDifference : -kDifference);
    points.push_back(
        point_at(space, unit + moves.back().second * VectorXd::Unit(unit.size(), axis)));
  }
  const std::vector<std::vector<double>> residuals = guide(points);
  MatrixXd slopes = MatrixXd::Zero(residuals[0].size(), unit.size());
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const auto [axis, move] = moves[index];
    slopes.col(axis) = (as_vector(residuals[index + 1]) - as_vector(residuals[0])) / move;
  }
  return slopes;
}

// The descent of one trial.
struct Descent {
  MatrixXd slopes;
  double damping = 0.03;  // relative to the mean curvature

  VectorXd propose(const VectorXd& unit, const VectorXd& residual) const {
    MatrixXd free = slopes;
    const VectorXd gradient = slopes.transpose().lazyProduct(residual);
    for (int axis = 0; axis < unit.size(); ++axis) {  // held at a wall of the box
      if (gradient[axis] > 0 ? unit[axis] <= 0 : unit[axis] >= 1) free.col(axis).setZero();
    }
    MatrixXd curvature = free.transpose().lazyProduct(free);
    curvature.diagonal().array() += damping * curvature.diagonal().mean() + 1e-12;
    const VectorXd step = curvature.ldlt().solve(free.transpose().lazyProduct(residual).eval());
    return (unit - step / std::max(1.0, step.norm() / kLongestStep)).cwiseMax(0).cwiseMin(1);
  }

  // Broyden's update: the slopes learn from the judge along each step that was tried.
  void learn(const VectorXd& step, const VectorXd& change) {
    if (step.squaredNorm() == 0) return;
    const VectorXd surprise = (change - slopes.lazyProduct(step)) / step.squaredNorm();
    slopes += surprise.lazyProduct(step.transpose());
  }
};

}  // namespace

double Trial::misfit() const { return as_vector(residual).norm() / std::sqrt(residual.size()); }

std::vector<Trial> try_points(const Residuals& residuals, std::span<const Point> points) {
  std::vector<Trial> trials;
  for (std::vector<double>& residual : residuals(points)) {
    trials.push_back({points[trials.size()], std::move(residual)});
  }
  return trials;
}

std::vector<Trial> best_distinct(std::vector<Trial> trials, const ParameterSpace& space,
                                 std::size_t count, double distance) {
  std::vector<std::pair<double, std::size_t>> order;
  order.reserve(trials.size());
  for (const Trial& trial : trials) order.emplace_back(trial.misfit(), order.size());
  std::ranges::sort(order);
  std::vector<Trial> kept;
  for (const auto& [misfit, index] : order) {
    if (kept.size() == count) break;
    const VectorXd unit = as_vector(space.to_unit(trials[index].point));
    const auto is_near = [&](const Trial& other) {
      return (as_vector(space.to_unit(other.point)) - unit).norm() < distance;
    };
    if (std::ranges::none_of(kept, is_near)) kept.push_back(std::move(trials[index]));
  }
  return kept;
}

void descend(std::span<Trial> trials, const ParameterSpace& space, const Residuals& guide,
             const Residuals& judge, int steps) {
  const auto unit_of = [&](const Trial& trial) { return as_vector(space.to_unit(trial.point)); };
  std::vector<Descent> descents;
  for (const Trial& trial : trials) descents.push_back({slopes_at(unit_of(trial), space, guide)});
  for (int step = 0; step < steps; ++step) {
    std::vector<Point> points;
    for (std::size_t index = 0; index < trials.size(); ++index) {
      const Trial& trial = trials[index];
      points.push_back(
          point_at(space, descents[index].propose(unit_of(trial), as_vector(trial.residual))));
    }
    std::vector<Trial> tried = try_points(judge, points);
    for (std::size_t index = 0; index < trials.size(); ++index) {
      Trial &old = trials[index], &next = tried[index];
      Descent& descent = descents[index];
      const bool better = next.misfit() < old.misfit();
      if (better) descent.slopes = slopes_at(unit_of(next), space, guide);
      descent.learn(unit_of(next) - unit_of(old),
                    as_vector(next.residual) - as_vector(old.residual));
      descent.damping *= better ? 0.4 : 4;
      if (better) old = std::move(next);
    }
  }
}

}  // namespace dendrix
