#include "dendrix/surrogate/front/gaussian_process.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "dendrix/surrogate/saved.h"

namespace dendrix {
namespace {

using Eigen::ArrayXd;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr Index kMostForSettings = 128;  // runs
constexpr Index kMostInBasis = 384;
constexpr Index kPointsAtOnce = 32;  // so that their kernels stay in the cache
constexpr int kSteps = 25;

// Its settings are logarithms: of each input's length, and of the variances of the curved part, the
// trend and the noise. Points are rows.
struct Kernel {
  explicit Kernel(const ArrayXd& settings)
      : inverse_lengths((-settings.head(settings.size() - 3)).exp()),
        curved(std::exp(settings.tail(3)[0])),
        trend(std::exp(settings.tail(3)[1])),
        noise(std::exp(settings.tail(3)[2])) {}

  // Times √5.
  Eigen::ArrayXXd distances(const MatrixXd& a, const MatrixXd& b) const {
    const MatrixXd u = a * inverse_lengths.asDiagonal(), v = b * inverse_lengths.asDiagonal();
    MatrixXd squared = -2 * u * v.transpose();
    squared.colwise() += u.rowwise().squaredNorm();
    squared.rowwise() += v.rowwise().squaredNorm().transpose();
    return (5 * squared.array().max(0)).sqrt();
  }

  MatrixXd between(const MatrixXd& a, const MatrixXd& b) const {
    const Eigen::ArrayXXd r = distances(a, b);
    return curved * (1 + r + r * r / 3) * (-r).exp() + trend * (a * b.transpose()).array() + 1;
  }

  VectorXd inverse_lengths;
  double curved;
  double trend;
  double noise;
};

MatrixXd to_double(std::span<const float> values, Index rows) {
  const Index columns = values.size() / rows;
  return Eigen::MatrixXf::Map(values.data(), columns, rows).cast<double>().transpose();
}

// `count` of `total` indices, evenly spaced.
std::vector<Index> spaced(Index total, Index count) {
  std::vector<Index> indices(std::min(total, count));
  for (Index i = 0; i < std::ssize(indices); ++i) indices[i] = i * total / std::ssize(indices);
  return indices;
}

// Of the negative log evidence, with respect to the settings (Rasmussen and Williams, eq. 5.9).
ArrayXd evidence_gradient(const ArrayXd& settings, const MatrixXd& x, const VectorXd& y) {
  const Kernel kernel(settings);
  const Eigen::ArrayXXd r = kernel.distances(x, x);
  const Eigen::ArrayXXd decay = kernel.curved * (-r).exp();
  const Eigen::ArrayXXd curved = decay * (1 + r + r * r / 3);
  const Eigen::ArrayXXd trend = kernel.trend * x * x.transpose();
  MatrixXd covariance = curved + trend + 1;
  covariance.diagonal().array() += kernel.noise;
  MatrixXd w = covariance.llt().solve(MatrixXd::Identity(y.size(), y.size()));
  const VectorXd fitted = w * y;
  w -= fitted * fitted.transpose();

  // Σ g(i, j) (xᵢ − xⱼ)² for every input at once.
  const MatrixXd g = w.array() * decay * (1 + r) * (5.0 / 3);
  const ArrayXd squares = x.cwiseAbs2().transpose() * g.rowwise().sum() -
                          x.cwiseProduct(g * x).colwise().sum().transpose();
  ArrayXd gradient(settings.size());
  gradient << squares * kernel.inverse_lengths.array().square(), (w.array() * curved).sum() / 2,
      (w.array() * trend).sum() / 2, kernel.noise * w.trace() / 2;
  return gradient;
}

// The most probable settings under a normal prior, by resilient descent, which uses only the
// gradient's signs and so needs no line search.
ArrayXd choose_settings(const MatrixXd& x, const VectorXd& y) {
  const Index inputs = x.cols();
  ArrayXd expected(inputs + 3), precision(inputs + 3);
  expected << ArrayXd::Constant(inputs, 0.7 + std::log(inputs + 1.0) / 2), 0, -3, -5;
  precision << ArrayXd::Constant(inputs, 1), 0.1, 0.1, 0.1;
  ArrayXd settings = expected;
  ArrayXd steps = ArrayXd::Constant(inputs + 3, 0.3);
  ArrayXd before = ArrayXd::Zero(inputs + 3);
  for (int step = 0; step < kSteps; ++step) {
    const ArrayXd signs =
        (evidence_gradient(settings, x, y) + precision * (settings - expected)).sign();
    steps = (signs * before < 0).select(steps / 2, (steps * 1.2).min(1));
    settings = (settings - steps * signs).max(-13).min(7);
    before = signs;
  }
  return settings;
}

}  // namespace

std::vector<double> GaussianProcess::fit(const Matrix& inputs, std::span<const double> targets) {
  const Index runs = std::ssize(targets);
  const MatrixXd x = to_double(inputs.values(), runs);
  const double mean = VectorXd::Map(targets.data(), runs).mean();
  const VectorXd y = VectorXd::Map(targets.data(), runs).array() - mean;
  const double deviation = y.norm() / std::sqrt(runs) + 1e-30;

  const std::vector<Index> some = spaced(runs, kMostForSettings);
  const ArrayXd settings = choose_settings(x(some, Eigen::placeholders::all), y(some) / deviation);
  settings_.assign(settings.begin(), settings.end());
  const Kernel kernel(settings);

  const std::vector<Index> kept = spaced(runs, kMostInBasis);
  basis_ = Matrix(kept.size(), inputs.columns());
  for (std::size_t row = 0; row < kept.size(); ++row) {
    std::ranges::copy(inputs.row(kept[row]), basis_.row(row).begin());
  }

  // Ridge regression on the whitened basis, which is the exact process when every run is kept.
  const MatrixXd basis = to_double(basis_.values(), basis_.rows());
  MatrixXd among = kernel.between(basis, basis);
  among.diagonal() *= 1 + 1e-10;
  const Eigen::LLT<MatrixXd> whitening(among);
  const MatrixXd features = whitening.matrixL().solve(kernel.between(basis, x));
  MatrixXd normal = features * features.transpose();
  normal.diagonal().array() += kernel.noise;
  const MatrixXd influence = normal.llt().solve(features);
  const VectorXd whitened = influence * y;
  const VectorXd weights = whitening.matrixU().solve(whitened);
  weights_.assign(weights.begin(), weights.end());
  weights_.push_back(mean);

  std::vector<double> left_out(runs);
  for (Index run = 0; run < runs; ++run) {
    const double residual = y[run] - features.col(run).dot(whitened);
    const double leverage = features.col(run).dot(influence.col(run));
    left_out[run] = targets[run] - residual / std::max(1 - leverage, 1e-12);
  }
  return left_out;
}

std::vector<double> GaussianProcess::predict(const Matrix& inputs) const {
  const Kernel kernel(ArrayXd::Map(settings_.data(), std::ssize(settings_)));
  const MatrixXd basis = to_double(basis_.values(), basis_.rows());
  const MatrixXd points = to_double(inputs.values(), inputs.rows());
  std::vector<double> values(inputs.rows(), weights_.back());
  for (Index first = 0; first < points.rows(); first += kPointsAtOnce) {
    const Index count = std::min(kPointsAtOnce, points.rows() - first);
    VectorXd::Map(&values[first], count) += kernel.between(points.middleRows(first, count), basis) *
                                            VectorXd::Map(weights_.data(), basis.rows());
  }
  return values;
}

void GaussianProcess::save(ArchiveWriter& archive, const std::string& name) const {
  archive.write(name + "/settings", settings_);
  write_matrix(archive, name + "/basis", basis_);
  archive.write(name + "/weights", weights_);
}

GaussianProcess GaussianProcess::load(const ArchiveReader& archive, const std::string& name,
                                      std::size_t inputs) {
  GaussianProcess process;
  process.settings_ = archive.read<double>(name + "/settings");
  process.basis_ = read_matrix(archive, name + "/basis");
  process.weights_ = archive.read<double>(name + "/weights");
  require_saved(process.settings_.size() == inputs + 3 && process.basis_.columns() == inputs &&
                    process.weights_.size() == process.basis_.rows() + 1,
                name);
  return process;
}

}  // namespace dendrix
