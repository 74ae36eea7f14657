#include "dendrix/jobs/predict.h"

#include <fmt/format.h>

#include "cli/command.h"

namespace dendrix::cli {
namespace {

class PredictCommand final : public Command {
 public:
  Usage usage() override {
    return {"predict",
            "Predict the final field and its uncertainty",
            "dendrix predict study --set tau=4e-4 -o prediction.h5",
            {study_folder_option(job_.folder),
             {"--points", &job_.points.table, "A table of points (CSV)"},
             {"-o,--output", &job_.output, "The file to write; its extension picks the format",
              kRequired},
             set_option(assignments_),
             {"--tolerance", &job_.tolerance,
              "Let the solver finish runs whose expected error (RMS of φ) is above this, and those "
              "outside the trained box"},
             {"--step", &job_.step, "The step to predict, for a model that can give any"},
             {"--files", &job_.snapshots.files,
              "[FIELD=]PATTERN: take the early snapshots from files, not from the solver"}}};
  }

  Value run(Progress& progress) override {
    job_.overrides = parse_overrides(assignments_);
    return predict(job_, progress).summary;
  }

  std::string describe(const Value& result) const override {
    constexpr std::size_t kRowsShown = 20;
    const Value::List& rows = result.at("predictions").list();
    std::string text = "Point  Solid fraction (90% interval)  Expected error\n";
    std::size_t solved = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows[row].at("solved").flag()) ++solved;
      if (row >= kRowsShown) continue;
      const Value::List& fraction = rows[row].at("solid_fraction").list();
      text += fmt::format("{:>5}  {:.4f} ({:.4f} to {:.4f})      {:.4f}{}{}\n", row,
                          fraction[1].number(), fraction[0].number(), fraction[2].number(),
                          rows[row].at("expected_error").number(),
                          rows[row].at("outside").list().empty() ? "" : "  outside the trained box",
                          rows[row].at("solved").flag() ? "  solved" : "");
    }
    if (rows.size() > kRowsShown) text += fmt::format("and {} more\n", rows.size() - kRowsShown);
    if (job_.tolerance)
      text += fmt::format("The solver finished {} of {} points.\n", solved, rows.size());
    return text + fmt::format("Wrote {}\n", result.at("files").list().front().text());
  }

 private:
  PredictJob job_;
  std::vector<std::string> assignments_;
};

}  // namespace

std::unique_ptr<Command> predict_command() { return std::make_unique<PredictCommand>(); }

}  // namespace dendrix::cli
