#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "dendrix/design/point.h"
#include "dendrix/field/field.h"
#include "dendrix/field/symmetry.h"

namespace dendrix {

// What a simulator knows of a run before it starts. For another solver, all of it is empty.
struct RunTraits {
  Symmetry symmetry;
  std::optional<Node> origin;  // of a lone seed
  int folds = 0;               // of the anisotropy; 0 if not known
  double orientation = 0;      // of one preferred direction, radians from +x towards +y
  Point groups;                // combinations of parameters that govern growth, such as a speed
};

// One simulation: its point, and named fields at some of its steps.
struct Run {
  Point point;
  RunTraits traits;
  std::optional<std::string> failure;                   // why it has no fields
  std::map<std::pair<std::string, int>, Field> fields;  // by name and step

  void fail(std::string reason) {
    failure = std::move(reason);
    fields.clear();
  }
  // Fails a finished run whose fields are not on `grid`.
  void fail_unless_on(const Grid& grid);

  bool has(const std::string& name, int step) const { return fields.contains({name, step}); }
  const Field& field(const std::string& name, int step) const;  // throws Error if absent
};

// Some of a study's runs, such as one fold.
using Runs = std::span<const Run* const>;

}  // namespace dendrix
