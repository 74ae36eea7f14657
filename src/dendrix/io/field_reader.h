#pragma once

#include <array>
#include <optional>
#include <string>

#include "dendrix/core/files.h"
#include "dendrix/core/value.h"
#include "dendrix/field/field.h"

namespace dendrix {

// What to take from a field file.
struct FieldRequest {
  // The user's choice, such as "phi" or "run/c.10", and after it any leading indices, as in NumPy:
  // "phi[3]", "c[-1]", or "[0, 2]" alone. Without a name, the file must hold one field, or one
  // called `usual_name`. A format without names (.npy, a matrix) ignores both.
  std::string variable = {};
  std::string usual_name = {};

  // The snapshot to take from a file that `simulate` wrote. By default, and in Exodus, the last.
  std::optional<int> step = {};

  // VTK and Exodus data are resampled onto this grid; an array of another shape is refused.
  std::optional<Grid> grid = {};

  // The two values that become 0 (liquid) and 1 (solid), such as {-1, 1}. Nothing is clipped.
  std::optional<std::array<double, 2>> range = {};
  // If not empty, this is a phase field: values far outside [0, 1] are refused, with the advice to
  // set this key (the one that gives `range`).
  std::string range_key = {};
};

// Reads one 2D or 3D field of finite numbers. The extension picks the format (docs/files.md).
// Any thread may call it. Throws InputError, naming the file and listing what it holds if need be.
BasicField<double> read_exact_field(const Path& path, const FieldRequest& request = {});
Field read_field(const Path& path, const FieldRequest& request = {});

// Gives a field that came in memory the checks and the mapping of one from a file. Throws Error.
template <class Real>
void conform_field(BasicField<Real>& field, const FieldRequest& request);

bool has_variable(const Path& path, const std::string& name);

// The user's value for FieldRequest::range, or a refusal that names `key`.
std::array<double, 2> read_phase_range(std::string_view key, const Value& value);

}  // namespace dendrix
