#pragma once

#include <string>
#include <vector>

#include "dendrix/io/field_writer.h"
#include "dendrix/study/settings_source.h"

namespace dendrix {

// What the command leaves in a study's folder, for a caller who wants it in memory. None of these
// writes anything.

// Every setting that the study in the folder has, or will have, once `source` is applied.
Value study_settings(const Path& folder, const SettingsSource& source);

// The rows of runs.csv as they stand now.
Value study_runs(const Path& folder);

struct StoredRun {
  Value settings;
  std::vector<NamedArray> arrays;  // each field as [snapshot, y, x], step and parameters/NAME
};

// Finished runs, by their names in those rows, at the steps that all have. A list of names gives
// the arrays a first axis, and one name alone does not.
StoredRun study_run(const Path& folder, const Value& names);

}  // namespace dendrix
