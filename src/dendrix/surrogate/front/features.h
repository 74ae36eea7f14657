#pragma once

#include <memory>
#include <string>
#include <vector>

#include "dendrix/surrogate/cells.h"
#include "dendrix/surrogate/front/forecast.h"

namespace dendrix {

class FeatureWriter;
class Motion;
class Sketch;

// All that the features of a run need, whatever the forecast. The problem and run must outlive it.
struct FrontView {
  FrontView(const Problem& problem, const Run& run);

  const Problem& problem;
  const Run& run;
  std::shared_ptr<const Motion> motion;  // null with no snapshots
};

// Describes the cells of one run by where they lie relative to the front that is expected at the
// target step. None depends on which of a symmetry's equal cells it is taken at.
class FrontFeatures {
 public:
  FrontFeatures(const FrontView& view, Outlook outlook);
  ~FrontFeatures();

  std::vector<std::string> names() const;
  Matrix rows(std::span<const std::uint32_t> cells) const;

  // About `count` of `cells`, most of them where the outcome is in doubt.
  // `phase`, in [0, 1), decides which.
  Cells sample(const Cells& cells, std::size_t count, double phase) const;

 private:
  void write(std::size_t index, FeatureWriter& out) const;
  float sketch(std::size_t cell) const;  // the best of them

  const Problem& problem_;
  Outlook outlook_;
  double share_;  // of the grid that will be solid
  CrystalFrame frame_;
  float radius_;  // of a ball that holds that share
  float gyration_;
  Field lobed_;                           // a sketch: that ball with the forecast's lobes
  float level_;                           // of the forecast's distance, that encloses the share
  std::shared_ptr<const Motion> motion_;  // both null with no snapshots
  std::unique_ptr<const Sketch> sketch_;
};

}  // namespace dendrix
