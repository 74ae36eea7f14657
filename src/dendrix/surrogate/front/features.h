#pragma once

#include <memory>
#include <string>
#include <vector>

#include "dendrix/surrogate/cells.h"
#include "dendrix/surrogate/front/forecast.h"

namespace dendrix {

class FeatureWriter;
class Motion;

// Describes the cells of one run by where they lie relative to the front that is expected at the
// target step. None depends on which of a symmetry's equal cells it is taken at.
class FrontFeatures {
 public:
  // The problem and the run must outlive this.
  FrontFeatures(const Problem& problem, const Run& run, Outlook outlook);
  ~FrontFeatures();

  std::vector<std::string> names() const;
  Matrix rows(std::span<const std::uint32_t> cells) const;

  // About `count` of the distinct cells, most of them where the outcome is in doubt.
  // `phase`, in [0, 1), decides which.
  Cells sample(std::size_t count, double phase) const;

 private:
  void write(std::size_t index, FeatureWriter& out) const;
  float sketch(std::size_t cell) const;  // the best of them

  const Problem& problem_;
  const Run& run_;
  Outlook outlook_;
  double share_;  // of the grid that will be solid
  CrystalFrame frame_;
  float radius_;  // of a ball that holds that share
  float gyration_;
  Field lobed_;                     // a sketch: that ball with the forecast's lobes
  float level_;                     // of the forecast's distance, that encloses the share
  std::unique_ptr<Motion> motion_;  // null with no snapshots
};

}  // namespace dendrix
