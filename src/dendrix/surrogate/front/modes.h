#pragma once

#include <span>
#include <string>

#include "dendrix/surrogate/matrix.h"
#include "dendrix/surrogate/surrogate.h"

namespace dendrix {

// The mean of some fields, and the few patterns in which they differ most: principal components.
class Modes {
 public:
  Modes() = default;
  Modes(std::span<const Field> fields, std::size_t most);

  bool empty() const { return patterns_.rows() == 0; }
  std::size_t count() const { return empty() ? 0 : patterns_.rows() - 1; }

  std::vector<double> amplitudes(const Field& field) const;
  Field combine(std::span<const double> amplitudes, const Grid& grid) const;

  void save(ArchiveWriter& archive, const std::string& name) const;
  static Modes load(const ArchiveReader& archive, const std::string& name, const Grid& grid);

 private:
  Matrix patterns_;  // the mean, and then orthonormal rows
};

}  // namespace dendrix
