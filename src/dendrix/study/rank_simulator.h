#pragma once

#include "dendrix/study/ranks.h"
#include "dendrix/study/simulator.h"

namespace dendrix {

// For rank 0: the study's simulator, with each run given to whichever rank is free, itself
// included. A rank makes one run at a time, on one thread. Null if the study has no simulator.
std::unique_ptr<Simulator> make_rank_simulator(Ranks& ranks, const Settings& settings,
                                               const Path& study_folder);

// For the other ranks: makes runs for rank 0 until it dismisses them.
void serve_rank_zero(Ranks& ranks, Progress& progress);
void dismiss_ranks(Ranks& ranks);

}  // namespace dendrix
