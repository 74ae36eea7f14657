#include "dendrix/jobs/run.h"

#include "cli/command.h"
#include "dendrix/study/summary_text.h"

namespace dendrix::cli {
namespace {

class RunCommand final : public Command {
 public:
  Usage usage() override {
    return {"run",
            "Design, simulate, train, sample adaptively and score; resumes and extends",
            "dendrix run -o study\n  dendrix run -o study --set sampling.budget=140",
            {study_file_option(job_.settings.file),
             {"-o,--output", &job_.folder, "The study's folder", kRequired},
             set_option(assignments_),
             {"--retry-failed", &job_.retry_failed, "Try the runs that failed again"}}};
  }

  Value run(Progress& progress) override {
    job_.settings.overrides = parse_overrides(assignments_);
    return run_study_on_ranks(job_, progress);
  }

  std::string describe(const Value& result) const override {
    return describe_study(result) + "\nPicture: " + result.at("picture").text() +
           "\nReport:  " + result.at("report").text() + "\n";
  }

 private:
  RunJob job_;
  std::vector<std::string> assignments_;
};

}  // namespace

std::unique_ptr<Command> run_command() { return std::make_unique<RunCommand>(); }

}  // namespace dendrix::cli
