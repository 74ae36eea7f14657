#pragma once

#include <vector>

#include "dendrix/jobs/run_source.h"

namespace dendrix {

struct ImportJob {
  SettingsSource settings;
  Path folder;
  PointsSource points;  // with none, the runs of a Slurm script from `suggest` are collected
  RunSource runs;
  // To keep, beside those that the study needs. For a new study: by default all that the first
  // run's files have, and the last is the one to predict.
  std::vector<int> steps;
  bool skip_bad = false;  // record a run with a bad file as failed, and go on
};

// Adds runs that were made elsewhere to the study in the folder, which it creates if need be. A
// point that the study has finished is left as it is. Unless `skip_bad`, one bad run adds nothing
// at all. Returns the study's summary, with "imported", "known" and "skipped".
Value import_runs(const ImportJob& job, Progress& progress);

}  // namespace dendrix
