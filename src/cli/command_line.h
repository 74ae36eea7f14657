#pragma once

#include <memory>
#include <span>

#include "cli/command.h"

namespace dendrix::cli {

struct Invocation {
  Command* command = nullptr;  // null if the help or the version was asked for, and printed
  int threads = 0;
  bool json = false;
};

// Fills in the options of the command that the arguments name. Throws InputError.
Invocation parse_command_line(std::span<const std::unique_ptr<Command>> commands, int argc,
                              char** argv);

}  // namespace dendrix::cli
