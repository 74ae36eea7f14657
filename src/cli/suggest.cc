#include "dendrix/jobs/suggest.h"

#include <fmt/format.h>

#include "cli/command.h"

namespace dendrix::cli {
namespace {

class SuggestCommand final : public Command {
 public:
  Usage usage() override {
    return {"suggest",
            "Choose points to run elsewhere, for `import` to take back",
            "dendrix suggest study -n 10 -o next.csv",
            {study_folder_option(job_.folder),
             {"-n,--count", &job_.count, "How many points", kRequired},
             {"-o,--output", &job_.output, "The table to write (CSV)", kRequired},
             {"--study", &job_.settings.file, "A study file, to start a study in DIR"},
             {"--slurm", &slurm_, "Also write a job-array script, named as the table with .sbatch"},
             set_option(assignments_)}};
  }

  Value run(Progress& progress) override {
    job_.settings.overrides = parse_overrides(assignments_);
    if (slurm_) job_.slurm_script = Path(job_.output).replace_extension(".sbatch");
    return Value::Table{{"points", suggest_points(job_, progress).size()},
                        {"file", job_.output.string()}};
  }

  std::string describe(const Value& result) const override {
    std::string text =
        fmt::format("Wrote {} points to {}\n", result.at("points").whole(), job_.output.string());
    if (!slurm_) return text;
    return text + fmt::format("Submit {} with sbatch, then collect: dendrix import -o {}\n",
                              job_.slurm_script.string(), job_.folder.string());
  }

 private:
  SuggestJob job_;
  bool slurm_ = false;
  std::vector<std::string> assignments_;
};

}  // namespace

std::unique_ptr<Command> suggest_command() { return std::make_unique<SuggestCommand>(); }

}  // namespace dendrix::cli
