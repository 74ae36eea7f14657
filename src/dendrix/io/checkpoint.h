#pragma once

#include "dendrix/core/files.h"
#include "dendrix/solver/solver.h"

namespace dendrix {

// An HDF5 file, with checksums, of all that the solver needs to go on exactly.
void write_checkpoint(const Path& path, const Checkpoint& checkpoint);

// Throws InputError if the file is damaged or is not a checkpoint.
Checkpoint read_checkpoint(const Path& path);

}  // namespace dendrix
