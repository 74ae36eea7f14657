#pragma once

#include "dendrix/io/field_reader.h"
#include "dendrix/io/read/field_file.internal.h"

namespace dendrix {

// The one field in a file that a request means.
struct Selection {
  Variable variable;
  ArrayShape leading;  // indices along its first axes
  Grid grid;           // of what those leave
};

// Throws Error, saying what the file holds, if the request fits no field or several.
Selection select_field(FieldFile& file, const FieldRequest& request);

}  // namespace dendrix
