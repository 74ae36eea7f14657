#pragma once

#include <span>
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

  // One model to fit, on one run or more.
  struct Lesson {
    GrowthModel* model;
    std::vector<const Run*> runs;
    std::uint64_t seed;
  };
  // Each model is as if it were fitted alone, but a run that several share is looked at only once.
  static void fit(const Problem& problem, std::span<const Lesson> lessons,
                  const GrowthEffort& effort, const Progress& progress);

  Prediction predict(const Problem& problem, const Run& run) const;

  // A model that is not fitted saves nothing, and loads as that.
  void save(ArchiveWriter& archive, const std::string& name) const;
  static GrowthModel load(const ArchiveReader& archive, const std::string& name, const Grid& grid);

 private:
  // For each lesson, the examples from each of its runs.
  static std::vector<std::vector<Examples>> sample(const Problem& problem,
                                                   std::span<const Lesson> lessons,
                                                   const GrowthEffort& effort,
                                                   const Progress& progress);
  void train(const Problem& problem, std::vector<Examples> parts, const GrowthEffort& effort,
             std::uint64_t seed, const Progress& progress);

  Forecaster forecaster_;
  Scaling scaling_;
  std::vector<Network> networks_;
};

}  // namespace dendrix
