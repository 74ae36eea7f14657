#include "dendrix/study/physics_change.h"

#include <fmt/format.h>

namespace dendrix {
namespace {

// The settings that decide a run's fields and which points are run, by their full keys.
Value physics(const Value& settings, bool with_command) {
  Value simulation = settings.at("simulation");
  for (const char* harmless : {"save", "symmetry", "device", "timeout", "jobs"}) {
    simulation.erase(harmless);
  }
  if (!with_command) {
    for (const char* key : {"command", "templates", "variables"}) simulation.erase(key);
  }
  if (const Value* outputs = simulation.find("outputs")) {  // the fields count, and not their files
    Value::List names;
    for (const auto& [name, file] : outputs->table()) names.emplace_back(name);
    simulation["outputs"] = names;
  }
  Value flat = Value::Table{{"seed", settings.at("seed")}};
  for (const auto& [key, value] : simulation.table()) flat["simulation." + key] = value;
  for (const auto& [key, value] : settings.at("parameters").table()) {
    flat["parameters." + key] = value;
  }
  return flat;
}

bool has_command(const Value& settings) {
  const Value* command = settings.at("simulation").find("command");
  return command != nullptr && !command->list().empty();
}

}  // namespace

std::optional<std::string> physics_change(const Value& stored, const Value& wanted) {
  // A study of imported runs may gain a command, or lose it.
  const bool with_command = has_command(stored) && has_command(wanted);
  const Value before = physics(stored, with_command), after = physics(wanted, with_command);
  const auto show = [](const Value* value) {
    return value != nullptr ? to_inline_toml(*value) : "not set";
  };
  for (const Value* side : {&before, &after}) {
    for (const auto& [key, unused] : side->table()) {
      const Value *old = before.find(key), *now = after.find(key);
      if (old == nullptr || now == nullptr || !(*old == *now)) {
        return fmt::format("{} is {} there and {} here", key, show(old), show(now));
      }
    }
  }
  return std::nullopt;
}

}  // namespace dendrix
