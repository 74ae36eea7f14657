#pragma once

#include <span>
#include <string>
#include <vector>

#include "dendrix/study/simulator.h"
#include "dendrix/study/study.h"

namespace dendrix {

// Brings a study's runs into its store.
class Collector {
 public:
  // `steps` are those that every run must have. `simulator` may be null.
  Collector(Study& study, const Simulator* simulator, std::vector<int> steps, Progress& progress);

  // Simulates the entries that are missing, damaged or lack a step, and with `retry_failed` those
  // that failed. The time is billed to `stage`. Afterwards each has finished or failed. Throws
  // Error if the study's first runs all fail.
  void complete(std::span<const Entry> entries, const std::string& stage, bool retry_failed);

 private:
  bool needs_simulating(const Entry& entry) const;
  void simulate(std::span<const Entry> entries, const std::string& stage, bool on_trial) const;
  void settle_grid(std::span<const Entry> entries);
  void store(const Entry& entry, const Run& run) const;

  Study& study_;
  const Simulator* simulator_;
  std::vector<int> steps_;
  Progress& progress_;
};

// For a study with no simulator. Throws InputError if a run lacks one of `steps`.
void require_steps(const Study& study, std::span<const int> steps);

}  // namespace dendrix
