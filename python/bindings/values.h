#pragma once

#include <nanobind/nanobind.h>

#include <string_view>

#include "dendrix/core/value.h"

namespace dendrix::python {

namespace nb = nanobind;

// Takes None, numbers, text, paths, mappings, sequences, and whatever has `tolist`, as NumPy's
// arrays and scalars do. Raises TypeError, naming `key`, for anything else.
Value to_value(nb::handle object, std::string_view key);

nb::object to_python(const Value& value);

// Bytes that are not UTF-8, as in some file names, are kept as Python keeps them.
nb::str to_text(std::string_view text);

}  // namespace dendrix::python
