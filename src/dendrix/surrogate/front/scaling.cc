#include "dendrix/surrogate/front/scaling.h"

#include <algorithm>

#include "dendrix/surrogate/moments.h"
#include "dendrix/surrogate/saved.h"

namespace dendrix {
namespace {

constexpr float kFarthest = 8;                // deviations
constexpr double kScalingRoundOff = 0x1p-20;  // of the mean: less variation than this is none

}  // namespace

Scaling::Scaling(const Matrix& training) {
  const auto [means, deviations] =
      column_moments(training.values(), training.columns(), kScalingRoundOff);
  means_.assign(means.begin(), means.end());
  for (const double deviation : deviations) {
    factors_.push_back(deviation > 1e-30 ? 1 / deviation : 0);
  }
}

Matrix Scaling::apply(Matrix rows) const {
  require_saved(rows.columns() == columns(), "list of inputs");
  for (std::size_t index = 0; index < rows.rows(); ++index) {
    const std::span<float> row = rows.row(index);
    for (std::size_t column = 0; column < row.size(); ++column) {
      const float scaled = (row[column] - means_[column]) * factors_[column];
      row[column] = std::min(kFarthest, std::max(-kFarthest, scaled));
    }
  }
  return rows;
}

void Scaling::save(ArchiveWriter& archive, const std::string& name) const {
  archive.write(name + "/means", means_);
  archive.write(name + "/factors", factors_);
}

Scaling Scaling::load(const ArchiveReader& archive, const std::string& name) {
  Scaling scaling;
  scaling.means_ = archive.read<float>(name + "/means");
  scaling.factors_ = archive.read<float>(name + "/factors");
  require_saved(scaling.means_.size() == scaling.factors_.size(), name);
  return scaling;
}

}  // namespace dendrix
