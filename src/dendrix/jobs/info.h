#pragma once

#include "dendrix/core/files.h"
#include "dendrix/core/progress.h"
#include "dendrix/core/value.h"

namespace dendrix {

// The version, the instruction set, the threads, and which optional parts this build has.
Value build_info();

// A study's summary as it stands. Works while another process runs it.
Value study_info(const Path& folder, Progress& progress);

}  // namespace dendrix
