#include "dendrix/surrogate/front/modes.h"

#include <Eigen/Eigenvalues>
#include <algorithm>

#include "dendrix/surrogate/saved.h"

namespace dendrix {
namespace {

constexpr double kLeastShare = 1e-5;  // of the first mode's variance

auto column(std::span<const float> values) {
  return Eigen::VectorXf::Map(values.data(), std::ssize(values));
}

}  // namespace

Modes::Modes(std::span<const Field> fields, std::size_t most) {
  const Eigen::Index cells = fields.front().size(), count = std::ssize(fields);
  Eigen::MatrixXf centred(cells, count);
  for (Eigen::Index index = 0; index < count; ++index) centred.col(index) = column(fields[index]);
  const Eigen::VectorXf mean = centred * Eigen::VectorXf::Constant(count, 1.0F / count);
  centred.colwise() -= mean;

  // There are far fewer fields than cells, so the modes are found as mixtures of the fields.
  const Eigen::MatrixXf overlaps = centred.transpose() * centred;
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(overlaps);
  const double least = kLeastShare * solver.eigenvalues()[count - 1] + 1e-6 * cells;
  std::vector<float> values(mean.begin(), mean.end());
  std::size_t kept = 0;
  for (Eigen::Index mode = count - 1; mode >= 0 && kept < most; --mode, ++kept) {
    if (!(solver.eigenvalues()[mode] > least)) break;
    const Eigen::VectorXf pattern = (centred * solver.eigenvectors().col(mode)).normalized();
    values.insert(values.end(), pattern.begin(), pattern.end());
  }
  patterns_ = Matrix(kept + 1, std::move(values));
}

std::vector<double> Modes::amplitudes(const Field& field) const {
  const Eigen::VectorXf centred = column(field) - column(patterns_.row(0));
  std::vector<double> result(count());
  for (std::size_t mode = 0; mode < count(); ++mode) {
    result[mode] = centred.dot(column(patterns_.row(mode + 1)));
  }
  return result;
}

Field Modes::combine(std::span<const double> amplitudes, const Grid& grid) const {
  Field field(grid);
  auto sum = Eigen::VectorXf::Map(field.data(), field.size());
  sum = column(patterns_.row(0));
  for (std::size_t mode = 0; mode < count(); ++mode) {
    sum += static_cast<float>(amplitudes[mode]) * column(patterns_.row(mode + 1));
  }
  return field;
}

void Modes::save(ArchiveWriter& archive, const std::string& name) const {
  if (!empty()) write_matrix(archive, name, patterns_);
}

Modes Modes::load(const ArchiveReader& archive, const std::string& name, const Grid& grid) {
  Modes modes;
  if (!archive.has(name)) return modes;
  modes.patterns_ = read_matrix(archive, name);
  require_saved(modes.patterns_.columns() == grid.cells(), name);
  return modes;
}

}  // namespace dendrix
