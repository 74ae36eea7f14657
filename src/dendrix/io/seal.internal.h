#pragma once

#include <cstddef>

#include "dendrix/core/files.h"

namespace dendrix {

// A seal is a line of text at the start of an HDF5 file, in the block that the format leaves to its
// users, with a checksum of all that follows the block. HDF5's own checksums leave out text and
// most of the structure, and it may crash or hang on a damaged file.
inline constexpr std::size_t kSealBytes = 512;

// For a file that is whole, and not yet committed.
void write_seal(const AtomicFile& file);

// Throws Error if the file has a seal that its content does not match.
void check_seal(const Path& path);

}  // namespace dendrix
