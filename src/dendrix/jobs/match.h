#pragma once

#include <optional>
#include <string>

#include "dendrix/core/files.h"
#include "dendrix/core/progress.h"
#include "dendrix/design/point.h"
#include "dendrix/field/field.h"

namespace dendrix {

struct MatchJob {
  Path folder;
  // The target is one of: a field file, a field, or shape measures by name.
  Path file;
  std::string variable;  // in the file
  std::optional<BasicField<double>> field;
  Point measures;
  int candidates = 4;
  Path output;  // the candidates as a points table; empty for none
};

// Finds parameters that grow the target. Returns "candidates", best first, each with its
// "parameters", "misfit", shape measures and, for a field, "overlap"; and "confirmed": whether
// those come from the solver. Another solver is never started, so its candidates are the
// surrogate's word.
Value match_shape(const MatchJob& job, Progress& progress);

}  // namespace dendrix
