#include "dendrix/surrogate/circuit/feature_choice.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>

namespace dendrix {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr int kNewtonSteps = 6;
constexpr double kRidge = 1e-2;  // keeps the fit finite where the zones can be told apart exactly

// Logistic regression that grows by a column at a time.
class Logistic {
 public:
  explicit Logistic(VectorXd targets) : targets_(std::move(targets)), design_(targets_.size(), 0) {
    add(VectorXd::Ones(targets_.size()));
  }

  void add(const VectorXd& column) {
    design_.conservativeResize(Eigen::NoChange, design_.cols() + 1);
    design_.col(design_.cols() - 1) = column;
    weights_.conservativeResizeLike(VectorXd::Zero(design_.cols()));
    linearize();
    for (int step = 0; step < kNewtonSteps; ++step) {
      weights_ += hessian_.solve(design_.transpose() * residuals_ - kRidge * weights_);
      linearize();
    }
  }

  // Rao's score statistic: twice the fall in loss that adding the column promises.
  double promise(const VectorXd& column) const {
    const VectorXd weighted = curvatures_.cwiseProduct(column);
    const VectorXd shared = design_.transpose() * weighted;
    const double unexplained = column.dot(weighted) - shared.dot(hessian_.solve(shared));
    return std::pow(column.dot(residuals_), 2) / (unexplained + kRidge);
  }

 private:
  void linearize() {
    const VectorXd fitted = (1 + (-design_ * weights_).array().exp()).inverse();
    residuals_ = targets_ - fitted;
    curvatures_ = fitted.array() * (1 - fitted.array());
    MatrixXd hessian = design_.transpose().lazyProduct((curvatures_.asDiagonal() * design_).eval());
    hessian.diagonal().array() += kRidge;
    hessian_.compute(hessian);
  }

  VectorXd targets_;
  MatrixXd design_;
  VectorXd weights_;
  VectorXd residuals_;
  VectorXd curvatures_;
  Eigen::LDLT<MatrixXd> hessian_;
};

}  // namespace

std::vector<std::size_t> choose_features(const SampleTable& rows, std::span<const double> targets,
                                         std::size_t count) {
  const Standardizer standardizer = Standardizer::fit(rows);
  const SampleTable standard = standardizer.apply(rows);
  const MatrixXd columns =
      MatrixXd::Map(standard.values.data(), rows.width(), rows.size()).transpose().array().atan();
  std::vector<std::size_t> left;
  for (std::size_t k = 0; k < rows.width(); ++k) {
    if (standardizer.deviations[k] > 0) left.push_back(k);
  }

  Logistic model(VectorXd::Map(targets.data(), targets.size()));
  std::vector<std::size_t> chosen;
  while (chosen.size() < count && !left.empty()) {
    std::vector<double> promises(left.size());
    std::ranges::transform(left, promises.begin(),
                           [&](std::size_t k) { return model.promise(columns.col(k)); });
    chosen.push_back(left[std::ranges::max_element(promises) - promises.begin()]);
    std::erase(left, chosen.back());
    model.add(columns.col(chosen.back()));
  }
  return chosen;
}

}  // namespace dendrix
