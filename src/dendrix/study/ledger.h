#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>
#include <vector>

#include "dendrix/core/files.h"
#include "dendrix/core/value.h"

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
  std::int64_t runs = 0;  // that it simulated or predicted
};

// In the order that the stages first ran. Empty if there is no file.
std::vector<StageCost> read_ledger(const Path& file);
Value to_value(const std::vector<StageCost>& ledger);

// Bills the time that it lives to one stage in the ledger file.
class StageMeter {
 public:
  StageMeter(Path file, std::string stage);
  ~StageMeter();
  StageMeter(const StageMeter&) = delete;
  StageMeter& operator=(const StageMeter&) = delete;

  // Any thread may call it. Now and then it writes the ledger, so that a kill loses little.
  void count(std::int64_t runs);

 private:
  void write();

  Path file_;
  std::string stage_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point since_;
  double cpu_since_;
  std::int64_t runs_ = 0;
};

}  // namespace dendrix
