#include "dendrix/jobs/simulate.h"

#include <fmt/format.h>

#include "cli/command.h"
#include "dendrix/io/field_reader.h"

namespace dendrix::cli {
namespace {

constexpr std::size_t kRowsShown = 20;

std::array<double, 2> parse_range(const std::string& text) {
  const std::string list = text.starts_with('[') ? text : "[" + text + "]";
  const Value range = parse_overrides({{"range=" + list}}).front().value;
  return read_phase_range("--initial-range", range);
}

std::string describe_grid_check(const Value::List& rows) {
  std::string text =
      "On a grid twice as fine:\n"
      "Point  Refine    R²      Overlap  Interface moves  Solid fraction    Tip position\n";
  for (std::size_t i = 0; i < std::min(rows.size(), kRowsShown); ++i) {
    const auto change = [&](const char* key) {
      const Value::List& pair = rows[i].at(key).list();
      return fmt::format("{:.4g} → {:.4g}", pair[0].number(), pair[1].number());
    };
    text += fmt::format("{:>5}  {:<8}  {:<6.4f}  {:<7.4f}  {:<15}  {:<16}  {}\n", i,
                        change("refine"), rows[i].at("r2").number(), rows[i].at("overlap").number(),
                        fmt::format("{:.3g} cells", rows[i].at("interface_distance").number()),
                        change("solid_fraction"), change("tip_position"));
  }
  if (rows.size() > kRowsShown)
    text += fmt::format("and {} more, in --json\n", rows.size() - kRowsShown);
  return text;
}

class SimulateCommand final : public Command {
 public:
  Usage usage() override {
    return {
        "simulate",
        "Run the solver for one point, or for each row of a table",
        "dendrix simulate --set j=6 --save 1000,4000 -o crystal.h5\n"
        "  dendrix simulate -o growth.gif --shapes growth.csv --check-grid",
        {study_file_option(job_.settings.file),
         {"--points", &job_.points.table, "A table of points (CSV)"},
         {"-o,--output", &job_.output,
          "The file to write: .h5, .npy, .csv, .vti, .pvd, .png or .gif"},
         set_option(assignments_),
         {"--save", &job_.save,
          "The steps to save, as 1000,4000; by default the last, or 41 for .pvd and .gif"},
         {"--save-every", &job_.save_every,
          "Save the first step, the last, and each multiple of this"},
         {"--field", &job_.fields, "phi or temperature: write this field; may be repeated"},
         {"--shapes", &job_.shapes_file, "Write shape measures over time to this CSV file"},
         {"--check-grid", &job_.check_grid,
          "Run again on a grid twice as fine, and say how much the answer moves"},
         {"--checkpoint", &job_.checkpoint,
          "Write the solver's state at the last step to this file"},
         {"--checkpoint-every", &job_.checkpoint_every,
          "Write it at each multiple of this step too"},
         {"--restart", &job_.restart, "Go on from this checkpoint, up to simulation.steps"},
         {"--initial", &job_.initial.phi_file, "Start from this field file, in place of the seeds"},
         {"--initial-variable", &job_.initial.phi_variable, "Which of its variables is φ"},
         {"--initial-range", &range_, "Its values for liquid and solid, as -1,1"},
         {"--initial-temperature", &job_.initial.temperature_file, "A file with the temperature"},
         {"--initial-temperature-variable", &job_.initial.temperature_variable,
          "Which variable is the temperature"}}};
  }

  Value run(Progress& progress) override {
    if (job_.output.empty() && job_.shapes_file.empty() && job_.checkpoint.empty() &&
        !job_.check_grid) {
      throw InputError("--output is required, as in -o crystal.h5. See --help");
    }
    job_.settings.overrides = parse_overrides(assignments_);
    if (!range_.empty()) job_.initial.range = parse_range(range_);
    return simulate(job_, progress).summary;
  }

  std::string describe(const Value& result) const override {
    const Value* check = result.find("grid_check");
    std::string text = check != nullptr ? describe_grid_check(check->list()) : "";
    const Value::List& files = result.at("files").list();
    constexpr std::size_t kFilesShown = 4;
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (i == 0 || files.size() - i < kFilesShown) {
        text += fmt::format("Wrote {}\n", files[i].text());
      } else if (i == 1) {
        text += fmt::format("  ({} files in all)\n", files.size());
      }
    }
    return text;
  }

 private:
  SimulateJob job_;
  std::vector<std::string> assignments_;
  std::string range_;
};

}  // namespace

std::unique_ptr<Command> simulate_command() { return std::make_unique<SimulateCommand>(); }

}  // namespace dendrix::cli
