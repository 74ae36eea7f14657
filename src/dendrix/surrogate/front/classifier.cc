#include "dendrix/surrogate/front/classifier.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "dendrix/surrogate/saved.h"

namespace dendrix {
namespace {

using Eigen::ArrayXd;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr int kRounds = 60;
constexpr double kLeastVariance = 1e-4;
constexpr double kMostVariance = 1000;  // keeps the weights finite when the two kinds separate

// A row a run: 1, the inputs, their squares.
MatrixXd terms_of(const Matrix& scaled) {
  const auto x = Eigen::MatrixXf::Map(scaled.values().data(), scaled.columns(), scaled.rows());
  MatrixXd terms(scaled.rows(), 1 + 2 * scaled.columns());
  terms << VectorXd::Ones(scaled.rows()), x.transpose().cast<double>(),
      x.transpose().cast<double>().cwiseAbs2();
  return terms;
}

// Finds the most probable weights by damped Newton steps, and returns their posterior variances.
ArrayXd descend(const MatrixXd& terms, const ArrayXd& outcomes, const ArrayXd& prior,
                VectorXd& weights) {
  const auto loss = [&](const VectorXd& trial) {
    const ArrayXd against = (1 - 2 * outcomes) * (terms * trial).array();
    return (against.max(0) + (-against.abs()).exp().log1p()).sum() +
           (trial.array().square() / prior).sum() / 2;
  };
  Eigen::LLT<MatrixXd> curvature;
  for (int step = 0; step < 20; ++step) {
    const ArrayXd chances = 1 / (1 + (-terms * weights).array().exp());
    MatrixXd hessian = terms.transpose() * (chances * (1 - chances)).matrix().asDiagonal() * terms;
    hessian.diagonal().array() += 1 / prior;
    curvature.compute(hessian);
    VectorXd change = curvature.solve(terms.transpose() * (outcomes - chances).matrix() -
                                      (weights.array() / prior).matrix());
    const double before = loss(weights);
    while (change.norm() > 1e-9 && loss(weights + change) > before) change /= 2;
    weights += change;
    if (change.norm() < 1e-2) break;
  }
  return curvature.solve(MatrixXd::Identity(prior.size(), prior.size())).diagonal();
}

VectorXd relevant_weights(const MatrixXd& terms, const ArrayXd& outcomes) {
  VectorXd weights = VectorXd::Zero(terms.cols());
  ArrayXd prior = ArrayXd::Constant(terms.cols(), 4);
  for (int round = 0; round < kRounds; ++round) {
    prior[0] = 4 * kMostVariance;  // the constant is always free
    // MacKay's rule: a weight's variance is its square over how well the runs determine it.
    const ArrayXd determined = 1 - descend(terms, outcomes, prior, weights) / prior;
    prior =
        (weights.array().square() / determined.max(1e-9)).max(kLeastVariance).min(kMostVariance);
  }
  return weights;
}

}  // namespace

Classifier::Classifier(const Matrix& inputs, const std::vector<bool>& happened) {
  ArrayXd outcomes(happened.size());
  std::ranges::copy(happened, outcomes.begin());
  weights_ = {outcomes.mean()};
  if (outcomes.minCoeff() == outcomes.maxCoeff() || inputs.columns() == 0) return;

  scaling_ = Scaling(inputs);
  const MatrixXd terms = terms_of(scaling_.apply(inputs));
  // Squares are tried only where no flat border will do: with few rare cases they mislead.
  VectorXd weights = VectorXd::Zero(terms.cols());
  const MatrixXd flat = terms.leftCols(1 + inputs.columns());
  weights.head(flat.cols()) = relevant_weights(flat, outcomes);
  const double wrong = ((2 * outcomes - 1) * (terms * weights).array() < 0).count();
  const double rare = std::min(outcomes.sum(), (1 - outcomes).sum());
  if (wrong > 1 + rare / 4) weights = relevant_weights(terms, outcomes);
  weights_.assign(weights.begin(), weights.end());
}

std::vector<double> Classifier::chances(const Matrix& inputs) const {
  std::vector<double> result(inputs.rows(), weights_.front());
  if (weights_.size() == 1) return result;
  const VectorXd logits =
      terms_of(scaling_.apply(inputs)) * VectorXd::Map(weights_.data(), std::ssize(weights_));
  ArrayXd::Map(result.data(), logits.size()) = logits.array().logistic();
  return result;
}

void Classifier::save(ArchiveWriter& archive, const std::string& name) const {
  archive.write(name + "/weights", weights_);
  if (weights_.size() > 1) scaling_.save(archive, name);
}

Classifier Classifier::load(const ArchiveReader& archive, const std::string& name) {
  Classifier classifier;
  classifier.weights_ = archive.read<double>(name + "/weights");
  if (classifier.weights_.size() > 1) classifier.scaling_ = Scaling::load(archive, name);
  require_saved(classifier.weights_.size() == 1 + 2 * classifier.scaling_.columns(), name);
  return classifier;
}

}  // namespace dendrix
