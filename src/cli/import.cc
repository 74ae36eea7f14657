#include "dendrix/jobs/import.h"

#include <fmt/format.h>

#include "cli/command.h"

namespace dendrix::cli {
namespace {

class ImportCommand final : public Command {
 public:
  Usage usage() override {
    return {"import",
            "Add runs that were made elsewhere to a study, or start one from them",
            "dendrix import --points points.csv --files 'runs/{row}/phi_{step}.csv' -o study",
            {study_file_option(job_.settings.file),
             {"--points", &job_.points.table,
              "The runs' points (CSV); without it, collects what `suggest --slurm` ran"},
             {"--files", &job_.runs.files,
              "[FIELD=]PATTERN: each field's files, with {row}, {run}, {step} or parameters"},
             {"-o,--output", &job_.folder, "The study's folder", kRequired},
             {"--steps", &job_.steps, "The steps to keep; by default, all that the files have"},
             {"--skip-bad", &job_.skip_bad, "Record a run with a bad file as failed, and go on"},
             set_option(assignments_)}};
  }

  Value run(Progress& progress) override {
    job_.settings.overrides = parse_overrides(assignments_);
    return import_runs(job_, progress);
  }

  std::string describe(const Value& result) const override {
    return fmt::format("Imported {} runs; {} were there already, and {} were bad. {} has {}.\n",
                       result.at("imported").whole(), result.at("known").whole(),
                       result.at("skipped").whole(), job_.folder.string(),
                       result.at("runs").whole());
  }

 private:
  ImportJob job_;
  std::vector<std::string> assignments_;
};

}  // namespace

std::unique_ptr<Command> import_command() { return std::make_unique<ImportCommand>(); }

}  // namespace dendrix::cli
