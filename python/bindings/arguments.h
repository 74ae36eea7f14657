#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bindings/values.h"
#include "dendrix/jobs/run_source.h"

namespace dendrix::python {

// The keyword arguments of a job. They are read as settings are, so that a bad one is refused in
// the command's words. One that is absent or None is empty.
class Arguments {
 public:
  explicit Arguments(nb::kwargs given) : given_(std::move(given)) {}

  nb::object object(const char* name) const { return given_.get(name, nb::none()); }
  Value value(const char* name) const { return to_value(object(name), name); }

  bool flag(const char* name) const;
  std::optional<int> whole(const char* name) const;
  std::optional<double> number(const char* name) const;
  std::string text(const char* name) const;
  Path path(const char* name) const;
  // Sets `field` from a float64 array, and otherwise `file`.
  void field_or_path(const char* name, std::optional<BasicField<double>>& field, Path& file) const;
  // A lone item counts as a list of one.
  std::vector<int> wholes(const char* name) const;
  std::vector<std::string> texts(const char* name) const;

  SettingsSource settings() const;  // from `file`, and `overrides`: a dict or several
  PointsSource points() const;      // from `points`: a path, or a list of dicts
  RunSource runs() const;           // from `files`, or from `fields` and `steps`

 private:
  Value list(const char* name) const;

  nb::kwargs given_;
};

}  // namespace dendrix::python
