#include "dendrix/jobs/run_source.h"

#include <fmt/format.h>

#include <map>

#include "dendrix/study/outputs.h"
#include "dendrix/study/placeholders.h"

namespace dendrix {
namespace {

ExternalOptions options_for(const RunSource& source, const Settings& settings) {
  ExternalOptions options = reading_options(settings, "");
  if (source.memory) return options;
  if (!source.files.empty()) {
    const Value patterns = patterns_of(source.files, options.outputs.front().name);
    Keys keys;
    for (Output& output : options.outputs) {
      output.file.clear();
      keys.text(output.name, output.file);
    }
    keys.read(patterns, "files");
  }
  for (const Output& output : options.outputs) {
    if (!output.file.empty()) continue;
    throw InputError(fmt::format(
        "the study has the field {0}, and no files are named for it: for example --files "
        "'{0}=runs/{{row}}/{0}_{{step}}.csv'",
        output.name));
  }
  return options;
}

void check_rows_have_own_files(const Output& output, std::span<const Point> rows) {
  std::map<std::string, std::size_t> readers;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::string file =
        fill_placeholders(output.file + output.variable, row_placeholders(rows, row));
    const std::size_t first = readers.try_emplace(file, row).first->second;
    if (rows[first] == rows[row]) continue;
    throw InputError(fmt::format(
        "rows {} and {} would both read \"{}\": put {{row}}, {{run}} or the parameters in its name",
        first + 1, row + 1, file));
  }
}

}  // namespace

Value patterns_of(std::span<const std::string> files, const std::string& main_field) {
  Value patterns = Value::Table{};
  for (const std::string& file : files) {
    // A path may have an equals sign too, as in tau={tau}/phi.csv.
    const std::size_t equals = file.find_first_of("=/{");
    const bool named = equals != std::string::npos && file[equals] == '=' &&
                       !file.substr(equals + 1).starts_with("{" + file.substr(0, equals));
    const std::string name = named ? file.substr(0, equals) : main_field;
    if (patterns.find(name) != nullptr) {
      throw InputError(fmt::format("the files of {} are named twice: use NAME=PATTERN", name));
    }
    patterns[name] = named ? file.substr(equals + 1) : file;
  }
  return patterns;
}

Value row_placeholders(std::span<const Point> rows, std::size_t row) {
  Value values = rows[row].to_value();
  values["row"] = row + 1;
  return values;
}

FieldSupplier make_supplier(const RunSource& source, const Settings& settings, const Grid& grid,
                            std::span<const Point> rows) {
  ExternalOptions options = options_for(source, settings);
  if (grid.cells() > 0) options.grid = grid;
  if (source.memory) {
    return
        [options, supply = source.memory](std::size_t row, std::span<const int> steps, Run& run) {
          supply(row, steps, run);
          adopt_outputs(options, steps, run);
        };
  }
  check_rows_have_own_files(options.outputs.front(), rows);
  return [options, rows](std::size_t row, std::span<const int> steps, Run& run) {
    const Value placeholders = row_placeholders(rows, row);
    check_outputs(options, placeholders, steps);
    read_outputs(options, {}, placeholders, steps, run);
  };
}

}  // namespace dendrix
