#pragma once

#include <functional>
#include <memory>

#include "dendrix/study/simulator.h"

namespace dendrix {

// Makes the simulator of a study; the second argument is the folder of its study file.
using SimulatorFactory = std::function<std::unique_ptr<Simulator>(const Settings&, const Path&)>;

struct RunJob {
  SettingsSource settings;
  Path folder;
  bool retry_failed = false;
  SimulatorFactory simulator = make_simulator;
};

// The main job: creates, resumes or extends the study in the folder, and returns its summary.
Value run_study(const RunJob& job, Progress& progress);

// The same for a process that mpirun may have started: the ranks share the simulations, and all but
// rank 0 return null. Call it once.
Value run_study_on_ranks(RunJob job, Progress& progress);

}  // namespace dendrix
