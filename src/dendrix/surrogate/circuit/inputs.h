#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "dendrix/surrogate/circuit/sample_table.h"
#include "dendrix/surrogate/front/features.h"

namespace dendrix {

// The names of the features that a circuit can take in one problem.
struct FeatureCatalogue {
  explicit FeatureCatalogue(const Problem& problem);

  bool needs_forecast(std::span<const std::string> names) const;

  std::vector<std::string> front;          // those of the `front` model
  std::vector<std::string> neighbourhood;  // those of `xgboost`
  std::vector<std::string> paper;          // paper 2's eight of these, as far as they exist
};

// Named features of the cells of one run, which must outlive this.
class CircuitInputs {
 public:
  // `front` may be null if none of its features is named.
  CircuitInputs(const Problem& problem, const Run& run, std::unique_ptr<FrontFeatures> front,
                std::span<const std::string> names);

  Matrix rows(std::span<const std::uint32_t> cells) const;

 private:
  Grid grid_;
  std::unique_ptr<FrontFeatures> front_;
  std::vector<CellFeature> neighbourhood_;  // only those that are named
  std::vector<std::size_t> sources_;        // for each name: its column, counting the front's first
};

}  // namespace dendrix
