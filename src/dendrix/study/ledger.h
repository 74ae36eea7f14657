#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>
#include <thread>
#include <vector>

#include "dendrix/study/energy_counters.h"

namespace dendrix {

// The CPU time so far of this process's threads and ended children, and of what other ranks did for
// it.
double cpu_seconds();
void add_remote_cpu_seconds(double seconds);

// What one stage of a study has cost so far, over every time that it ran.
struct StageCost {
  std::string stage;
  double wall_seconds = 0;
  double cpu_seconds = 0;
  double measured_joules = 0;
  double unmeasured_cpu_seconds = 0;  // the part of cpu_seconds that no counter saw
  std::int64_t runs = 0;              // that it simulated or predicted
};

// In the order that the stages first ran. Empty if there is no file.
std::vector<StageCost> read_ledger(const Path& file);

// Bills the time that it lives to one stage in the ledger file. It writes every few seconds, so
// that a kill loses little and no counter wraps twice unseen.
class StageMeter {
 public:
  StageMeter(Path file, std::string stage, EnergyCounters processors, EnergyCounters cards);

  void count(std::int64_t runs) { runs_ += runs; }  // any thread may call it

 private:
  void bill_until(const std::stop_token& stop);
  void bill();

  Path file_;
  std::string stage_;
  EnergyCounters processors_;
  EnergyCounters cards_;
  std::chrono::steady_clock::time_point since_;
  double cpu_since_;
  double remote_cpu_since_;
  std::atomic<std::int64_t> runs_ = 0;
  std::jthread biller_;  // last, so that it ends before the rest
};

}  // namespace dendrix
