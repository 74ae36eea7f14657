#include "dendrix/study/external_options.h"

#include <fmt/format.h>

#include <algorithm>

#include "dendrix/core/error.h"
#include "dendrix/core/keys.h"
#include "dendrix/core/parallel.h"
#include "dendrix/io/field_reader.h"
#include "dendrix/solver/solver.h"
#include "dendrix/study/placeholders.h"

namespace dendrix {
namespace {

constexpr std::string_view kModelName = "external";
constexpr int kMaxSide = 100'000;
constexpr std::size_t kMaxNamed = 100;  // outputs, or templates
constexpr Bounds kTimeouts{.min = 0, .max = 1e9};

// Such a name is safe as an HDF5 dataset's and as a file's.
bool is_plain_name(const std::string& name) {
  return !name.empty() && name != "." && name != ".." && name.find('/') == std::string::npos;
}

// A table of names and texts. A list gives the names alone.
std::vector<std::pair<std::string, std::string>> read_named(std::string_view key,
                                                            const Value& value) {
  std::vector<std::pair<std::string, std::string>> entries;
  if (value.is<Value::List>()) {
    for (const Value& name : value.list()) entries.emplace_back(read_text(key, name), "");
  } else if (value.is<Value::Table>()) {
    for (const auto& [name, text] : value.table()) {
      entries.emplace_back(name, read_text(fmt::format("{}.{}", key, name), text));
    }
  } else {
    refuse(key, value, "a table such as { name = \"text\" }");
  }
  if (entries.size() > kMaxNamed) refuse(key, value, fmt::format("at most {} entries", kMaxNamed));
  for (const auto& entry : entries) {
    const auto same = [&](const auto& other) { return other.first == entry.first; };
    if (!is_plain_name(entry.first) || std::ranges::count_if(entries, same) > 1) {
      refuse(key, value, "given distinct names, with no slash in them");
    }
  }
  return entries;
}

template <class Item>
Value write_named(const std::vector<Item>& items, std::string Item::* text) {
  Value table;
  for (const Item& item : items) table[item.name] = item.*text;
  return table;
}

void add_file_keys(Keys& keys, ExternalOptions& options) {
  keys.add(
      "outputs",
      [&](std::string_view key, const Value& value) {
        options.outputs.clear();
        for (auto& [name, file] : read_named(key, value))
          options.outputs.push_back({name, file, {}});
        if (options.outputs.empty()) refuse(key, value, "at least the field to predict");
      },
      [&] { return write_named(options.outputs, &Output::file); });
  keys.add(
      "variables",
      [&](std::string_view key, const Value& value) {
        Keys variables;
        for (Output& output : options.outputs) variables.text(output.name, output.variable);
        variables.read(value, key);
      },
      [&] { return write_named(options.outputs, &Output::variable); });
  keys.add(
      "templates",
      [&](std::string_view key, const Value& value) {
        for (auto& [name, source] : read_named(key, value)) {
          options.templates.push_back({name, source});
        }
      },
      [&] { return write_named(options.templates, &InputTemplate::source); });
}

void add_field_keys(Keys& keys, ExternalOptions& options) {
  keys.add(
      "grid",
      [&](std::string_view key, const Value& value) {
        const std::vector<int> sides = read_wholes(key, value, 2, kMaxSide);
        if (sides.size() != 2 && sides.size() != 3) refuse(key, value, "[nx, ny] or [nx, ny, nz]");
        options.grid = Grid{sides[0], sides[1], sides.size() == 3 ? sides[2] : 1};
      },
      [&] {
        if (!options.grid) return Value();
        const Node sides = options.grid->extents();
        return Value::list_of(std::span(sides).first(options.grid->rank()));
      });
  keys.number("dx", options.dx, kPositive);
  keys.word("boundary", options.boundary, kBoundaryNames);
  keys.add(
      "phase_range",
      [&](std::string_view key, const Value& value) {
        options.phase_range = read_phase_range(key, value);
      },
      [&] { return options.phase_range ? Value::list_of(*options.phase_range) : Value(); });
}

Keys keys_of(ExternalOptions& options) {
  Keys keys;
  keys.add(
      "model",
      [](std::string_view key, const Value& value) {
        if (value == Value(kModelName)) return;
        refuse(key, value, "left out, or \"external\", in a study with a command or outputs");
      },
      [] { return kModelName; });
  keys.texts("command", options.command);
  add_file_keys(keys, options);
  keys.whole("steps", options.steps, 1, kMaxSteps)
      .number("timeout", options.timeout, kTimeouts)
      .whole("jobs", options.jobs, 0, kMaxThreads);
  add_field_keys(keys, options);
  return keys;
}

}  // namespace

Path InputTemplate::path(const Path& study_folder) const {
  return study_folder / fill_placeholders(source, Value::Table{{"study", study_folder.string()}});
}

std::string InputTemplate::read(const Path& study_folder) const {
  constexpr std::size_t kMaxBytes = 100'000'000;
  return read_file(path(study_folder), kMaxBytes);
}

bool ExternalOptions::describes(const Value& table) {
  const Value* model = table.find("model");
  return table.find("command") != nullptr || table.find("outputs") != nullptr ||
         (model != nullptr && *model == Value(kModelName));
}

ExternalOptions ExternalOptions::from_value(const Value& table) {
  ExternalOptions options;
  keys_of(options).read(table, "simulation");
  if (!options.command.empty() && std::ranges::count(options.outputs, "", &Output::file) > 0) {
    throw InputError(
        "simulation.command needs simulation.outputs, the files that it writes: for example "
        "outputs = { phi = \"phi_{step}.csv\" }");
  }
  return options;
}

Value ExternalOptions::to_value() const {
  ExternalOptions copy = *this;
  return keys_of(copy).write();
}

}  // namespace dendrix
