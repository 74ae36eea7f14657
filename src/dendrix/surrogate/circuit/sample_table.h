#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace dendrix {

// A table of named features, one row a sample.
struct SampleTable {
  std::vector<std::string> names;
  std::vector<double> values;  // [row][feature]

  std::size_t width() const { return names.size(); }
  std::size_t size() const { return names.empty() ? 0 : values.size() / width(); }
  std::span<const double> row(std::size_t index) const {
    return std::span(values).subspan(index * width(), width());
  }
};

// Takes each feature to mean 0 and deviation 1.
struct Standardizer {
  std::vector<double> means;
  std::vector<double> deviations;  // 0 for a constant feature

  // Both throw InputError, naming the feature, for a value that is not finite.
  static Standardizer fit(const SampleTable& table);
  // A constant feature becomes 0.
  SampleTable apply(SampleTable table) const;
};

}  // namespace dendrix
