#pragma once

#include <array>
#include <string>
#include <string_view>

#include "dendrix/core/value.h"

namespace dendrix {

// Names that dendrix fills in itself, and so no parameter may have.
inline constexpr std::array<std::string_view, 5> kReservedPlaceholders{"step", "steps", "study",
                                                                       "row", "run"};

// Replaces each {name} and {name:format} whose name is a key of `values`, a table of numbers and
// texts. Formats are Python's, such as {step:06d}. Other braces stay, since input files have many.
std::string fill_placeholders(std::string_view text, const Value& values);

bool has_placeholder(std::string_view text, std::string_view name);

// Throws InputError, naming `key`, if a word has a placeholder that `values` lacks. Text with
// spaces may be a script with braces of its own, and passes.
void check_placeholders(std::string_view key, std::string_view word, const Value& values);

}  // namespace dendrix
