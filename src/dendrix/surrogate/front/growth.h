#pragma once

#include <string>
#include <vector>

#include "dendrix/surrogate/front/forecast.h"
#include "dendrix/surrogate/front/network.h"

namespace dendrix {

// How hard a training tries.
struct GrowthEffort {
  std::size_t networks;
  std::size_t cells;  // sampled from a run, in a study of a hundred runs
  double passes;      // over them
};

// Predicts the end of a run that has solid: a forecast for the whole run, and then, cell by cell,
// the mean of some networks on features made from that forecast.
class GrowthModel {
 public:
  bool fitted() const { return !networks_.empty(); }

  // Takes one run or more. Begins no task on the training's progress.
  void fit(const Problem& problem, Runs runs, const GrowthEffort& effort, const Training& training);
  Prediction predict(const Problem& problem, const Run& run) const;

  // A model that is not fitted saves nothing, and loads as that.
  void save(ArchiveWriter& archive, const std::string& name) const;
  static GrowthModel load(const ArchiveReader& archive, const std::string& name, const Grid& grid);

 private:
  Examples sample(const Problem& problem, Runs runs, std::size_t cells_a_run,
                  const Training& training);

  Forecaster forecaster_;
  Scaling scaling_;
  std::vector<Network> networks_;
};

}  // namespace dendrix
