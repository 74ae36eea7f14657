#pragma once

#include "dendrix/core/files.h"

namespace dendrix {

// Throws Error unless a VTK XML file, and each piece that it lists, runs to its closing tag. VTK
// leaves the missing part of a raw array unset and says nothing, and a broken piece can crash it.
void check_xml_is_whole(const Path& path, bool has_pieces);

}  // namespace dendrix
