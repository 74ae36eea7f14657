#include "dendrix/io/checkpoint.h"

#include <fmt/format.h>

#include "dendrix/core/error.h"
#include "dendrix/core/memory.h"
#include "dendrix/core/version.h"
#include "dendrix/io/archive.h"
#include "dendrix/io/read/raw_array.internal.h"

namespace dendrix {
namespace {

constexpr int kFormat = 1;
constexpr int kMaxInt = std::numeric_limits<int>::max();

void write_state(ArchiveWriter& archive, const std::string& name, const AnyField& field) {
  std::visit(
      [&](const auto& exact) { archive.write(name, exact.data(), array_shape(exact.grid())); },
      field);
}

AnyField read_state(const ArchiveReader& archive, const std::string& name, Precision precision) {
  const ArrayShape shape = archive.shape(name);
  require_memory(static_cast<double>(count_of(shape)) * sizeof(double), name);
  if (precision == Precision::kDouble)
    return BasicField(grid_of(shape), archive.read<double>(name));
  return archive.read_field(name);
}

}  // namespace

void write_checkpoint(const Path& path, const Checkpoint& checkpoint) {
  const std::string about = to_json(Value::Table{{"format", kFormat},
                                                 {"version", version()},
                                                 {"seed", checkpoint.options.seed},
                                                 {"simulation", checkpoint.options.to_value()},
                                                 {"parameters", checkpoint.point.to_value()},
                                                 {"refine", checkpoint.refine},
                                                 {"step", checkpoint.step}});
  ArchiveWriter archive(path);
  archive.write("checkpoint", std::vector<std::uint8_t>(about.begin(), about.end()));
  write_state(archive, "phase", checkpoint.phase);
  write_state(archive, "temperature", checkpoint.temperature);
  archive.commit();
}

Checkpoint read_checkpoint(const Path& path) {
  try {
    const ArchiveReader archive(path);
    if (!archive.has("checkpoint")) {
      throw Error("it is not a checkpoint. To start from an ordinary field file, use --initial");
    }
    const std::vector<std::uint8_t> bytes = archive.read<std::uint8_t>("checkpoint");
    const Value about = parse_json(std::string(bytes.begin(), bytes.end()));
    if (about.at("format").whole() != kFormat) {
      throw Error("it is in the format of dendrix " + about.at("version").text());
    }
    SolverOptions options = SolverOptions::from_value(about.at("simulation"));
    options.seed = about.at("seed").whole();
    return {.options = options,
            .point = Point::from_value(about.at("parameters")),
            .refine = static_cast<int>(read_whole("refine", about.at("refine"), 1, kMaxInt)),
            .step = static_cast<int>(read_whole("step", about.at("step"), 0, kMaxSteps)),
            .phase = read_state(archive, "phase", options.precision),
            .temperature = read_state(archive, "temperature", options.precision)};
  } catch (const Error& error) {
    throw InputError(fmt::format("cannot restart from {}: {}", path.string(), error.what()));
  }
}

}  // namespace dendrix
