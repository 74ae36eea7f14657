// Study files, and what the command line adds to them.

#include "dendrix/study/settings.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>

#include "dendrix/jobs/import_settings.internal.h"
#include "dendrix/jobs/simulate_plan.internal.h"
#include "dendrix/study/parameters.h"
#include "dendrix/study/placeholders.h"
#include "dendrix/study/simulator.h"
#include "fuzz/fuzzers.h"

namespace dendrix::fuzz {
namespace {

std::vector<std::string> lines_of(const std::string& input) {
  std::vector<std::string> lines;
  return boost::split(lines, input, boost::is_any_of("\n"));
}

// Moves the options that choose steps out of the overrides. CLI11 parses these for the command.
void take_steps(SimulateJob& job) {
  constexpr int kLeast = std::numeric_limits<int>::min(), kMost = std::numeric_limits<int>::max();
  Value options = Value::Table{};
  std::erase_if(job.settings.overrides, [&](const Value::Entry& entry) {
    if (entry.key.starts_with("--")) options[entry.key] = entry.value;
    return entry.key.starts_with("--");
  });
  Keys()
      .wholes("--save", job.save, kLeast, kMost)
      .whole("--save-every", job.save_every, kLeast, kMost)
      .whole("--checkpoint-every", job.checkpoint_every, kLeast, kMost)
      .read(options, "");
}

}  // namespace

void settings(const std::string& toml) {
  const Settings read = Settings::from_value(parse_toml(toml, "study.toml"));
  const Value written = read.to_value();
  try {
    const Settings again = Settings::from_value(parse_toml(to_toml(written), "settings.toml"));
    require(again.to_value() == written, "settings read back the same");
  } catch (const InputError& error) {
    require(false, std::string("settings read back: ") + error.what());
  }
  for (const double place : {0.0, 0.5, 1.0}) {
    traits_of(read, read.space.from_unit(std::vector(read.space.dimensions(), place)));
  }
  const Domain domain = read.solver() != nullptr ? read.solver_for_box().domain : Domain{{8, 8}};
  make_surrogate(read.surrogate,
                 {read.space, domain, read.field_names(), read.snapshots(), read.steps()});
}

// Each line is KEY=VALUE.
void overrides(const std::string& lines) {
  SimulateJob job;
  job.settings.overrides = parse_overrides(lines_of(lines));
  take_steps(job);
  job.output = "growth.gif";
  job.checkpoint = "state.h5";
  Progress progress;
  const SimulationPlan plan = plan_simulation(job, progress);
  for (const std::vector<int>& steps : {plan.saved_steps, plan.checkpoint_steps}) {
    require(steps == merge_steps({steps}) && steps.at(0) >= 0 && steps.back() <= plan.options.steps,
            "the steps rise, and lie within the run");
  }
}

// Each line is [NAME=]PATTERN.
void patterns(const std::string& lines) {
  const std::vector<Point> rows{{{"tau", 2.5e-4}, {"j", 6}, {"run", -1e300}}};
  Value values = row_placeholders(rows, 0);
  values["study"] = "a folder";
  const Value named = patterns_of(lines_of(lines), "phi");
  for (const auto& [name, pattern] : named.table()) {
    const std::string filled = fill_placeholders(pattern.text(), values);
    require(filled.size() <= 1000 * lines.size(), "a placeholder gives a short text");
    if (filled.find("..") == std::string::npos) find_steps("import/" + pattern.text(), rows);
    check_placeholders(name, pattern.text(), values);
  }
}

}  // namespace dendrix::fuzz
