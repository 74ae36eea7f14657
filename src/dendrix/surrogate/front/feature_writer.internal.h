#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

namespace dendrix {

// Collects the features of cells, row after row, and on request their names.
class FeatureWriter {
 public:
  explicit FeatureWriter(std::vector<std::string>* names = nullptr) : names_(names) {}

  // `of` names the field that it describes, if that is not φ.
  void add(std::string_view name, float value, std::string_view of = {}) {
    values.push_back(value);
    if (names_ != nullptr) add_name(name, of);
  }
  // Far distances grow only as their root, since what matters is near the interface.
  void add_distance(std::string_view name, float cells) {
    add(name, cells / std::sqrt(std::sqrt(4 + cells * cells)));
  }

  std::vector<float> values;

 private:
  void add_name(std::string_view name, std::string_view of) {
    names_->push_back((of.empty() ? "" : std::string(of) + "_") + std::string(name));
  }

  std::vector<std::string>* names_;
};

}  // namespace dendrix
