#include "bindings/arguments.h"

#include <limits>

#include "bindings/arrays.h"

namespace dendrix::python {

bool Arguments::flag(const char* name) const {
  const Value given = value(name);
  if (!given.is_null() && !given.is<bool>()) refuse(name, given, "True or False");
  return given == Value(true);
}

std::optional<int> Arguments::whole(const char* name) const {
  const Value given = value(name);
  if (given.is_null()) return std::nullopt;
  return read_whole(name, given, 0, std::numeric_limits<int>::max());
}

std::optional<double> Arguments::number(const char* name) const {
  const Value given = value(name);
  if (given.is_null()) return std::nullopt;
  return read_number(name, given);
}

std::string Arguments::text(const char* name) const {
  const Value given = value(name);
  return given.is_null() ? "" : read_text(name, given);
}

Path Arguments::path(const char* name) const {
  const Value given = value(name);
  if (given.is_null()) return {};
  if (!given.is<std::string>() || given.text().empty() ||
      given.text().find('\0') != std::string::npos) {
    refuse(name, given, "a path");
  }
  return given.text();
}

void Arguments::field_or_path(const char* name, std::optional<BasicField<double>>& field,
                              Path& file) const {
  if (Array<double> array; nb::try_cast(object(name), array, false) && array.is_valid()) {
    field = field_in(array, 0, 0);
  } else {
    file = path(name);
  }
}

Value Arguments::list(const char* name) const {
  Value given = value(name);
  if (given.is<Value::List>()) return given;
  return given.is_null() ? Value::List() : Value::List(1, given);
}

std::vector<int> Arguments::wholes(const char* name) const {
  return read_wholes(name, list(name), 0, std::numeric_limits<int>::max());
}

std::vector<std::string> Arguments::texts(const char* name) const {
  const Value items = list(name);
  std::vector<std::string> texts;
  for (const Value& item : items.list()) texts.push_back(read_text(name, item));
  return texts;
}

SettingsSource Arguments::settings() const {
  const Value tables = list("overrides");
  SettingsSource source{path("file"), {}};
  for (const Value& table : tables.list()) {
    source.overrides.insert(source.overrides.end(), table.table().begin(), table.table().end());
  }
  return source;
}

PointsSource Arguments::points() const {
  const Value rows = value("points");
  if (!rows.is<Value::List>()) return {path("points"), std::nullopt};
  std::vector<Point> points;
  for (const Value& row : rows.list()) {
    Point& point = points.emplace_back();
    for (const auto& [name, number] : row.table()) point.set(name, read_number(name, number));
  }
  return {{}, std::move(points)};
}

RunSource Arguments::runs() const {
  const nb::object fields = object("fields");
  RunSource source;
  if (!fields.is_none()) source = runs_in(nb::cast<nb::dict>(fields), wholes("steps"));
  source.files = texts("files");
  return source;
}

}  // namespace dendrix::python
