#pragma once

#include <span>
#include <string>
#include <vector>

#include "dendrix/core/files.h"
#include "dendrix/data/run.h"

namespace dendrix {

enum class RunState { kMissing, kFinished, kFailed };

// A study's runs: NAME.h5 for a finished one, NAME.failed with the reason for another. Each is
// written aside and renamed, so a kill loses only the runs in hand. Any thread may use it.
class RunStore {
 public:
  explicit RunStore(Path folder) : folder_(std::move(folder)) {}

  const Path& folder() const { return folder_; }
  RunState state(const std::string& name) const;
  std::string failure(const std::string& name) const;

  // These throw Error, naming the file, if it is damaged.
  std::vector<int> steps(const std::string& name) const;
  // The point, and the fields at those of `steps` (ascending) that the run has.
  Run load(const std::string& name, std::span<const int> steps) const;

  // A finished run has each of its fields at the same steps, on the same grid. A failure leaves any
  // fields that were stored before.
  void put(const std::string& name, const Run& run, Sync sync = Sync::kNow) const;
  // Moves a run here from a store on the same disk.
  void take(const RunStore& other, const std::string& name) const;
  void remove(const std::string& name) const;

 private:
  Path fields_file(const std::string& name) const { return folder_ / (name + ".h5"); }
  Path failure_file(const std::string& name) const { return folder_ / (name + ".failed"); }

  Path folder_;
};

}  // namespace dendrix
