#pragma once

#include <memory>
#include <string>
#include <vector>

#include "dendrix/study/simulator.h"

namespace dendrix {

// The table that fills the placeholders of one run.
Value run_placeholders(const Point& point, int last_step, const Path& study_folder);

// The study's simulation.command, with its input templates.
class SolverCommand {
 public:
  // Throws InputError if a template cannot be read, or a placeholder is not known.
  SolverCommand(const Settings& settings, const Path& study_folder);

  // Creates `folder` with the run's input files, and returns the words of its command.
  std::vector<std::string> prepare(const Path& folder, const Value& placeholders) const;

 private:
  std::vector<std::string> words_;
  std::vector<std::pair<std::string, std::string>> inputs_;  // file name and template text
};

// Runs that command, several at once, each in a fresh folder.
std::unique_ptr<Simulator> make_command_simulator(const Settings& settings,
                                                  const Path& study_folder);

}  // namespace dendrix
