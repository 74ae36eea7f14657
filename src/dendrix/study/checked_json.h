#pragma once

#include <string>
#include <string_view>

#include "dendrix/core/files.h"
#include "dendrix/core/value.h"

namespace dendrix {

// Sixteen hexadecimal digits that change with the text.
std::string digest(std::string_view text);

// For a table that cannot be made again. Its first line is a checksum of the rest, and a copy lies
// beside it, as NAME.bak.
void write_checked_json(const Path& file, const Value& table);

struct CheckedJson {
  Value table;
  std::string damage;  // a note for the user if the copy was read, and else empty
};

// A file with no checksum is taken as it is. Throws Error if both the file and its copy are
// damaged.
CheckedJson read_checked_json(const Path& file);

}  // namespace dendrix
