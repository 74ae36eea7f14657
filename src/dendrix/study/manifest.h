#pragma once

#include <optional>
#include <string>
#include <vector>

#include "dendrix/core/files.h"
#include "dendrix/design/point.h"
#include "dendrix/field/grid.h"

namespace dendrix {

// Of everything in a study's folder. A release that changes it must migrate the older ones.
inline constexpr int kStudyFormat = 1;

// One point of a study, whether or not it has been run.
struct Entry {
  enum class Kind { kDesign, kAdaptive, kSuggested, kImported, kTest };

  std::string name;  // "train-00001" or "test-00001": its files' name
  Kind kind = Kind::kDesign;
  Point point;

  bool is_test() const { return kind == Kind::kTest; }
};
inline const std::vector<std::string> kEntryKindNames{"design", "adaptive", "suggested", "imported",
                                                      "test"};

// The score of held-out training runs when the study had so many of them.
struct CurvePoint {
  int runs = 0;
  double r2 = 0;
  double r2_persistence = 0;
};

// study.json: what a study is, and which points it has chosen. Points are entered here before they
// are run, so that a resumed study takes up exactly where it stopped.
struct Manifest {
  Value given = Value::Table{};     // the user's settings, which later overrides start from
  Value inferred = Value::Table{};  // what imports have settled, where those are silent
  Value settings;                   // both together, with every default
  Value template_digests = Value::Table{};
  Path study_folder;  // of the study file
  Path study_file;    // relative to the study's own folder, to find it if the two move together
  std::optional<Grid> grid;  // of another solver, once a run has shown it
  std::vector<Entry> entries;
  std::vector<CurvePoint> curve;  // of the present surrogate
  std::string damage;  // not stored: a note for the user, if this was read from the file's copy

  // Throws Error if the file and its copy are damaged, and InputError if it is from a later
  // release.
  static Manifest read(const Path& file);
  void write(const Path& file) const;
};

Value to_value(const CurvePoint& point);

}  // namespace dendrix
