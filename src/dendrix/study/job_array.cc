#include "dendrix/study/job_array.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

#include "dendrix/study/command_simulator.h"
#include "dendrix/study/outputs.h"
#include "dendrix/study/process.h"

namespace dendrix {
namespace {

constexpr const char* kStatusFile = "exit-status";
constexpr const char* kSolverOutput = "fields.h5";

constexpr std::string_view kScript = R"(#!/bin/bash
#SBATCH --job-name=dendrix
#SBATCH --array=1-{tasks}
# Add your partition, account and time limit above, submit this with sbatch, and
# collect the runs with `dendrix import -o STUDY_FOLDER`.

solve() {{
  cd "$1" || exit 1
  shift
  trap : TERM  # outlives a cancelled solver, to record how it ended
  {timeout}"$@" </dev/null >stdout.txt 2>stderr.txt
  local status=$?
  echo -n "$status" >{status}.partial && mv {status}.partial {status}
  exit "$status"
}}

case $SLURM_ARRAY_TASK_ID in
{cases}esac
)";

Path task_folder(const Study& study, const Entry& entry) {
  return std::filesystem::absolute(study.folder() / study_files::kWork / (entry.name + ".slurm"));
}

std::string shell_quoted(const std::string& word) {
  return "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'";
}

// Fills the task's folder, and returns its command.
std::vector<std::string> prepare_task(const Study& study, const Point& point, const Path& folder) {
  const Settings& settings = study.settings();
  std::filesystem::remove_all(folder);
  if (settings.external() != nullptr) {
    const Path& study_folder = study.manifest().study_folder;
    return SolverCommand(settings, study_folder)
        .prepare(folder, run_placeholders(point, settings.steps(), study_folder));
  }
  std::filesystem::create_directories(folder);
  std::vector<std::string> words{
      "dendrix", "simulate",    fmt::format("../../{}", study_files::kSettings),
      "-o",      kSolverOutput, fmt::format("--save={}", fmt::join(settings.kept_steps(), ","))};
  for (const auto& [name, value] : point) words.push_back(fmt::format("--set={}={}", name, value));
  return words;
}

void read_task(const Study& study, const Entry& entry, const Grid& grid, Run& run) {
  const Path folder = task_folder(study, entry);
  if (const std::string status = read_file(folder / kStatusFile, 100); status != "0") {
    throw InputError(with_last_words("the command exited with status " + status, folder));
  }
  const Settings& settings = study.settings();
  ExternalOptions options = reading_options(settings, kSolverOutput);
  if (grid.cells() > 0) options.grid = grid;
  read_outputs(options, folder,
               run_placeholders(entry.point, settings.steps(), study.manifest().study_folder),
               settings.kept_steps(), run);
}

}  // namespace

void check_job_array(const Study& study) {
  if (make_simulator(study.settings(), study.manifest().study_folder)) return;
  throw InputError("a Slurm script needs simulation.command, to know what to run");
}

std::string prepare_job_array(const Study& study, std::span<const Entry> entries) {
  std::string cases;
  for (std::size_t task = 0; task < entries.size(); ++task) {
    const Path folder = task_folder(study, entries[task]);
    cases += fmt::format("  {}) solve {}", task + 1, shell_quoted(folder));
    for (const std::string& word : prepare_task(study, entries[task].point, folder)) {
      cases += " " + shell_quoted(word);
    }
    cases += " ;;\n";
  }
  const ExternalOptions* external = study.settings().external();
  const bool timed = external != nullptr && external->timeout > 0;
  return fmt::format(
      kScript, fmt::arg("tasks", entries.size()), fmt::arg("status", kStatusFile),
      fmt::arg("timeout",
               timed ? fmt::format("timeout --kill-after=1 {} ", external->timeout) : ""),
      fmt::arg("cases", cases));
}

IntakeCounts collect_job_array(Study& study, Progress& progress) {
  std::vector<Entry> ended;
  std::vector<Point> points;
  for (const Entry& entry : study.manifest().entries) {
    if (entry.kind != Entry::Kind::kSuggested) continue;
    if (!std::filesystem::exists(task_folder(study, entry) / kStatusFile)) continue;
    ended.push_back(entry);
    points.push_back(entry.point);
  }
  const auto open_reader = [&](const Grid& grid) -> RunReader {
    return [&, grid](std::size_t index, Run& run) { read_task(study, ended[index], grid, run); };
  };
  return take_in(study, points, open_reader, true, progress);
}

}  // namespace dendrix
