#include "dendrix/study/outputs.h"

#include <fmt/format.h>

#include <functional>
#include <utility>

#include "dendrix/core/error.h"
#include "dendrix/io/archive.h"
#include "dendrix/io/field_reader.h"
#include "dendrix/study/placeholders.h"

namespace dendrix {
namespace {

bool names_its_step(const Output& output) {
  return has_placeholder(output.file + output.variable, "step");
}

bool is_hdf5(const Path& file) {
  const std::string extension = lower_case_extension(file);
  return extension == ".h5" || extension == ".hdf5";
}

[[noreturn]] void refuse_stepless(const Output& output) {
  throw InputError(fmt::format(
      "the file of {}, \"{}\", has no {{step}} in its name, so it gives the last step only. Add "
      "{{step}}, or use the parameters alone with surrogate.snapshots = []",
      output.name, output.file));
}

// Gives `run` each output at each step, all on one grid.
void gather(const ExternalOptions& options, std::span<const int> steps, Run& run,
            const std::function<Field(const Output&, FieldRequest)>& get) {
  std::optional<Grid> grid = options.grid;
  for (const Output& output : options.outputs) {
    for (const int step : steps) {
      FieldRequest request{.usual_name = output.name, .step = step, .grid = grid};
      if (&output == &options.outputs.front()) {
        request.range = options.phase_range;
        request.range_key = "simulation.phase_range";
      }
      grid = (run.fields[{output.name, step}] = get(output, std::move(request))).grid();
    }
  }
}

}  // namespace

ExternalOptions reading_options(const Settings& settings, const std::string& solver_file) {
  if (settings.external() != nullptr) return *settings.external();
  ExternalOptions options;
  options.outputs.clear();
  for (const std::string& name : settings.field_names()) {
    options.outputs.push_back({name, solver_file, {}});
  }
  return options;
}

void read_outputs(const ExternalOptions& options, const Path& folder, Value placeholders,
                  std::span<const int> steps, Run& run) {
  gather(options, steps, run, [&](const Output& output, FieldRequest request) {
    placeholders["step"] = *request.step;
    const Path path = folder / fill_placeholders(output.file, placeholders);
    request.variable = fill_placeholders(output.variable, placeholders);
    Field field = read_field(path, request);
    // Of files that do not name their step, only those of `dendrix simulate` hold several.
    if (steps.size() > 1 && !names_its_step(output) && listed_steps(path).empty()) {
      refuse_stepless(output);
    }
    return field;
  });
}

std::vector<int> listed_steps(const Path& file) {
  try {
    return is_hdf5(file) ? ArchiveReader(file).read<int>("step") : std::vector<int>{};
  } catch (const Error&) {
    return {};  // a missing or damaged file is reported when its field is read
  }
}

void adopt_outputs(const ExternalOptions& options, std::span<const int> steps, Run& run) {
  auto given = std::exchange(run.fields, {});
  gather(options, steps, run, [&](const Output& output, const FieldRequest& request) {
    try {
      const auto found = given.find({output.name, *request.step});
      if (found == given.end() || found->second.empty()) throw Error("it is missing");
      conform_field(found->second, request);
      return std::move(found->second);
    } catch (const Error& error) {
      throw InputError(fmt::format("{} at step {}: {}", output.name, *request.step, error.what()));
    }
  });
}

void check_outputs(const ExternalOptions& options, Value placeholders, std::span<const int> steps) {
  placeholders["step"] = options.steps;
  for (const Output& output : options.outputs) {
    check_placeholders("the file of " + output.name, output.file, placeholders);
    if (steps.size() > 1 && !names_its_step(output) && !is_hdf5(output.file)) {
      refuse_stepless(output);
    }
  }
}

}  // namespace dendrix
