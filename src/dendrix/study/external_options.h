#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "dendrix/core/files.h"
#include "dendrix/core/value.h"
#include "dendrix/field/grid.h"

namespace dendrix {

// One field that another solver writes. `file` and `variable` may have placeholders.
struct Output {
  std::string name;
  std::string file;      // empty if it comes in memory
  std::string variable;  // in a file that holds several
};

// A file to write into each run's folder, from a template with placeholders.
struct InputTemplate {
  std::string name;
  std::string source;  // relative to the study file

  Path path(const Path& study_folder) const;
  std::string read(const Path& study_folder) const;
};

// The [simulation] table of a study of another solver: a command, a function, or imported runs.
struct ExternalOptions {
  std::vector<std::string> command;  // empty if dendrix does not start the solver
  std::vector<Output> outputs{{"phi", {}, {}}};
  std::vector<InputTemplate> templates;
  int steps = 4000;
  double timeout = 0;        // seconds a run; 0 for no limit
  int jobs = 0;              // runs at once; 0 for one a thread
  std::optional<Grid> grid;  // by default, that of the first good run
  double dx = 1;
  Boundary boundary = Boundary::kUnknown;
  std::optional<std::array<double, 2>> phase_range;  // the first output's liquid and solid values

  // Whether `table` is of this kind, and not of the built-in solver.
  static bool describes(const Value& table);
  static ExternalOptions from_value(const Value& table);
  Value to_value() const;
};

}  // namespace dendrix
