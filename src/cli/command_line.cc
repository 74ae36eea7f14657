#include "cli/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cmath>

#include "dendrix/core/keys.h"
#include "dendrix/core/parallel.h"
#include "dendrix/core/version.h"
#include "dendrix/study/settings_source.h"

namespace dendrix::cli {
namespace {

// Numbers are read as in --set, so that they are refused in the same words.
Value number_in(const std::string& text) { return parse_overrides({{"x=" + text}}).front().value; }

// Only the job knows the option's own range, and says it.
int whole_in(const std::string& name, const std::string& text) {
  const Value value = number_in(text);
  const bool whole = value.is_number() && value.number() == std::floor(value.number());
  if (!whole || value.number() < 0) refuse(name, value, "a whole number, and not negative");
  if (value.number() > std::numeric_limits<int>::max()) refuse(name, value, "far smaller");
  return static_cast<int>(value.number());
}

// Stores an option's words in its variable.
struct Assign {
  const std::string& name;
  const std::vector<std::string>& words;

  void operator()(bool*) const {}  // a flag has no words
  void operator()(int* whole) const { *whole = whole_in(name, words.front()); }
  void operator()(std::optional<int>* whole) const { *whole = whole_in(name, words.front()); }
  void operator()(std::optional<double>* number) const {
    *number = read_number(name, number_in(words.front()));
  }
  void operator()(std::string* text) const { *text = words.front(); }
  void operator()(Path* path) const {
    if (words.front().empty()) refuse(name, "", "a path");
    *path = words.front();
  }
  void operator()(std::vector<int>* wholes) const {
    for (const std::string& word : words) wholes->push_back(whole_in(name, word));
  }
  void operator()(std::vector<std::string>* texts) const { *texts = words; }
};

void add_option(CLI::App& app, const Option& option) {
  if (bool* const* flag = std::get_if<bool*>(&option.target)) {
    app.add_flag_callback(option.names, [flag = *flag] { *flag = true; }, option.help);
    return;
  }
  const auto assign = [option](const std::vector<std::string>& words) {
    std::visit(Assign{option.names.substr(option.names.rfind(',') + 1), words}, option.target);
    return true;
  };
  CLI::Option* added = app.add_option(option.names, CLI::callback_t(assign), option.help);
  added->required(option.required);
  if (option.implied != nullptr) added->expected(0, 1)->default_str(option.implied);
  if (std::holds_alternative<std::vector<int>*>(option.target)) added->delimiter(',')->take_all();
  if (std::holds_alternative<std::vector<std::string>*>(option.target)) added->take_all();
}

}  // namespace

Invocation parse_command_line(std::span<const std::unique_ptr<Command>> commands, int argc,
                              char** argv) {
  Invocation invocation;
  std::string threads;
  const std::vector<Option> common{
      {"--threads", &threads, "How many threads to use; by default, every core"},
      {"--json", &invocation.json, "Print one JSON object"}};
  CLI::App app("Phase-field simulations of dendrites, and surrogates that learn from them",
               "dendrix");
  app.set_version_flag("--version", fmt::format("dendrix {}", version()));
  app.footer("Example:\n  dendrix run -o study\n\n`dendrix COMMAND --help` says more.");
  app.get_formatter()->enable_footer_formatting(false);
  app.require_subcommand(0, 1);
  for (const Option& option : common) add_option(app, option);
  std::vector<std::string> names;
  for (const std::unique_ptr<Command>& command : commands) {
    const Usage usage = command->usage();
    CLI::App* verb = app.add_subcommand(usage.name, usage.purpose);
    verb->footer("Example:\n  " + usage.example);
    verb->callback([&invocation, &command] { invocation.command = command.get(); });
    for (const Option& option : usage.options) add_option(*verb, option);
    for (const Option& option : common) add_option(*verb, option);
    names.push_back(usage.name);
  }

  if (argc > 1 && argv[1][0] != '-') read_word("the command", argv[1], names);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return {};
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}. See --help", error.what()));
  }
  if (invocation.command == nullptr) throw InputError("a command is needed.\n\n" + app.help());
  if (!threads.empty())
    invocation.threads = read_whole("--threads", number_in(threads), 1, kMaxThreads);
  return invocation;
}

}  // namespace dendrix::cli
