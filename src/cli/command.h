#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "dendrix/core/files.h"
#include "dendrix/core/progress.h"
#include "dendrix/core/value.h"

namespace dendrix::cli {

// An argument, and the variable that takes it. A bool is a flag, a list of numbers is typed with
// commas, and a list of texts by repeating the option.
struct Option {
  std::string names;  // "-o,--output"; in capitals for a positional argument
  std::variant<bool*, int*, std::optional<int>*, std::optional<double>*, std::string*, Path*,
               std::vector<int>*, std::vector<std::string>*>
      target;
  std::string help;
  bool required = false;
  const char* implied = nullptr;  // if set, the value when the option is given without one
};
inline constexpr bool kRequired = true;

struct Usage {
  std::string name;
  std::string purpose;
  std::string example;  // one command line or more
  std::vector<Option> options;
};

// One verb of the command line: parse, call a job, print. Every one also takes --threads and
// --json.
class Command {
 public:
  virtual ~Command() = default;

  virtual Usage usage() = 0;
  // Returns what --json prints; null if this process has nothing to say.
  virtual Value run(Progress& progress) = 0;
  // The same for a person to read.
  virtual std::string describe(const Value& result) const = 0;
};

inline Option study_file_option(Path& file) { return {"STUDY", &file, "A study file (TOML)"}; }
inline Option study_folder_option(Path& folder) {
  return {"DIR", &folder, "A study's folder", kRequired};
}
inline Option set_option(std::vector<std::string>& assignments) {
  return {"--set", &assignments, "KEY=VALUE: overrides a key; a bare name is a parameter"};
}

// Each is in the file of its name. main.cc lists them.
std::unique_ptr<Command> simulate_command();
std::unique_ptr<Command> design_command();
std::unique_ptr<Command> run_command();
std::unique_ptr<Command> predict_command();
std::unique_ptr<Command> evaluate_command();
std::unique_ptr<Command> export_command();
std::unique_ptr<Command> suggest_command();
std::unique_ptr<Command> import_command();
std::unique_ptr<Command> report_command();
std::unique_ptr<Command> sensitivity_command();
std::unique_ptr<Command> match_command();
std::unique_ptr<Command> reproduce_command();
std::unique_ptr<Command> info_command();

}  // namespace dendrix::cli
