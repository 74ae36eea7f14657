#pragma once

#include <vector>

#include "dendrix/study/settings.h"

namespace dendrix {

struct SuggestJob {
  SettingsSource settings;  // a study file starts a new study in the folder
  Path folder;
  int count = 1;
  Path output;        // a points table; empty for none
  Path slurm_script;  // a job array that runs the points; empty for none
};

// The points most worth running next, elsewhere. The study remembers them until they are imported,
// and does not choose them again. Never starts the solver.
std::vector<Point> suggest_points(const SuggestJob& job, Progress& progress);

}  // namespace dendrix
