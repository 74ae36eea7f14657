#include "dendrix/jobs/reproduce.h"

#include <fmt/format.h>

#include "cli/command.h"
#include "dendrix/study/settings_source.h"

namespace dendrix::cli {
namespace {

class ReproduceCommand final : public Command {
 public:
  Usage usage() override {
    return {"reproduce",
            "Rerun a paper's experiments, and set the results beside its own; resumes",
            "dendrix reproduce adaptive --quick -o paper",
            {{"PAPER", &job_.paper, "adaptive or quantum", kRequired},
             {"-o,--output", &job_.folder, "The folder for the results", kRequired},
             {"--quick", &job_.quick, "Every kind of experiment, at a small size"},
             {"--model", &job_.models, "Only this one of the paper's models"},
             set_option(assignments_)}};
  }

  Value run(Progress& progress) override {
    job_.overrides = parse_overrides(assignments_);
    return reproduce(job_, progress);
  }

  std::string describe(const Value& result) const override {
    return fmt::format("{} results are in {}\nReport: {}\n", result.at("results").list().size(),
                       result.at("table").text(), result.at("report").text());
  }

 private:
  ReproduceJob job_;
  std::vector<std::string> assignments_;
};

}  // namespace

std::unique_ptr<Command> reproduce_command() { return std::make_unique<ReproduceCommand>(); }

}  // namespace dendrix::cli
