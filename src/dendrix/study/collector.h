#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "dendrix/study/simulator.h"
#include "dendrix/study/training_runs.h"

namespace dendrix {

// Brings a study's runs into its store.
class Collector {
 public:
  // `steps` are those that every run must have. `simulator` may be null.
  Collector(Study& study, const Simulator* simulator, std::vector<int> steps, Progress& progress);

  // Reads the finished runs among `entries`, to learn which are damaged or lack a step, and writes
  // nothing. Returns the others, with their fields at `wanted_steps`. Throws InputError if a step
  // is lacking that no simulator can make.
  RunsByName check(std::span<const Entry> entries, std::span<const int> wanted_steps);

  // Simulates the entries that are missing or that check() found faulty, and with `retry_failed`
  // those that failed. The time is billed to `stage`. Afterwards each has finished or failed.
  // Throws Error if the study's first runs all fail.
  void complete(std::span<const Entry> entries, const std::string& stage, bool retry_failed);

 private:
  void give_up(const Entry& entry, const std::string& fault) const;
  void simulate(std::span<const Entry> entries, const std::string& stage, bool on_trial) const;
  void settle_grid(std::span<const Entry> entries);
  void store(const Entry& entry, const Run& run) const;

  Study& study_;
  const Simulator* simulator_;
  std::vector<int> steps_;
  Progress& progress_;
  std::map<std::string, std::string> faults_;  // by run: its damage, or empty if it lacks a step
};

}  // namespace dendrix
