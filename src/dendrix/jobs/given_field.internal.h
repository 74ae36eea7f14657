#pragma once

#include <fmt/format.h>

#include <optional>

#include "dendrix/core/error.h"
#include "dendrix/io/field_reader.h"

namespace dendrix {

// A field that the user gave in memory, or else in a file, checked and mapped in the same way.
inline BasicField<double> take_field(std::optional<BasicField<double>> in_memory, const Path& file,
                                     const FieldRequest& request) {
  if (!in_memory) return read_exact_field(file, request);
  try {
    conform_field(*in_memory, request);
  } catch (const Error& error) {
    throw InputError(fmt::format("the array given for {}: {}", request.usual_name, error.what()));
  }
  return *std::move(in_memory);
}

}  // namespace dendrix
