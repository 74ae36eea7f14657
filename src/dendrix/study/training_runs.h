#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "dendrix/study/study.h"

namespace dendrix {

// The steps that a study's runs have: the snapshots, the last, `save`, and what the surrogate asks
// of the built-in solver.
std::vector<int> steps_to_keep(const Settings& settings, const Surrogate& surrogate);
// Those of them that the surrogate learns from.
std::vector<int> steps_to_train_on(const Settings& settings, const Surrogate& surrogate);

// The bytes of a run's fields at so many steps.
double run_bytes(const Problem& problem, std::size_t steps);

// Throws InputError if so many runs, with their held-out predictions, do not fit the memory.
void require_memory_to_train(const Study& study, std::size_t runs, std::size_t steps);

// How many runs of a problem to hold in memory at once, where they need not all be. Each comes with
// a prediction, and with `more_bytes`.
std::size_t batch_size(const Problem& problem, double more_bytes = 0);

using RunsByName = std::map<std::string, Run>;

// Finished runs for the surrogate to learn from. Those that are `at_hand` are not read again.
// Throws InputError if they do not fit the memory or lack a snapshot, and DamagedRun.
std::vector<Run> load_training_runs(const Study& study, std::span<const Entry> entries,
                                    const Surrogate& surrogate, RunsByName at_hand = {});

}  // namespace dendrix
