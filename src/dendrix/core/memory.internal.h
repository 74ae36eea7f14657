#pragma once

#include "dendrix/core/files.h"

namespace dendrix {

// The least limit, in bytes, of this process's control group and those above it, which is how
// containers, Slurm and systemd cap memory. Infinite if there is none. `root` is that of the files.
double control_group_limit(const Path& root);

}  // namespace dendrix
