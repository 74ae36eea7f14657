#pragma once

#include "dendrix/core/files.h"
#include "dendrix/core/progress.h"

namespace dendrix {

// Writes the study's report to `output`, by default report.html in its folder, and returns that
// path.
Path write_report(const Path& folder, Path output, Progress& progress);

}  // namespace dendrix
