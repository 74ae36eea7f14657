#include "dendrix/jobs/evaluate.h"

#include "cli/command.h"
#include "dendrix/study/summary_text.h"

namespace dendrix::cli {
namespace {

class EvaluateCommand final : public Command {
 public:
  Usage usage() override {
    return {"evaluate",
            "Score a study's model on runs that it never saw",
            "dendrix evaluate study",
            {study_folder_option(folder_)}};
  }

  Value run(Progress& progress) override { return evaluate_study(folder_, progress); }

  std::string describe(const Value& result) const override { return describe_study(result); }

 private:
  Path folder_;
};

}  // namespace

std::unique_ptr<Command> evaluate_command() { return std::make_unique<EvaluateCommand>(); }

}  // namespace dendrix::cli
