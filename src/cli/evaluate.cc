#include "dendrix/jobs/evaluate.h"

#include "cli/command.h"
#include "dendrix/jobs/cross_validate.h"
#include "dendrix/study/settings_source.h"
#include "dendrix/study/summary_text.h"

namespace dendrix::cli {
namespace {

class EvaluateCommand final : public Command {
 public:
  Usage usage() override {
    return {
        "evaluate",
        "Score a study's model on runs that it never saw",
        "dendrix evaluate study\n  dendrix evaluate study --cv runs --set surrogate.model=vqc",
        {study_folder_option(job_.folder),
         {.names = "--cv",
          .target = &scheme_,
          .help = "Cross-validate on the training runs: in N folds, leaving out each of the "
                  "`runs` in turn, or training on `pairs`",
          .implied = "5"},
         {"--picks", &job_.picks, "With --cv pairs: how many to try; by default 20"},
         {"--set", &assignments_, "With --cv: KEY=VALUE overrides a key, for this scoring only"}}};
  }

  Value run(Progress& progress) override {
    if (scheme_.empty()) {
      if (job_.picks || !assignments_.empty()) throw InputError("--picks and --set need --cv");
      return evaluate_study(job_.folder, progress);
    }
    job_.scheme = parse_overrides({{"cv=" + scheme_}}).front().value;
    job_.overrides = parse_overrides(assignments_);
    return cross_validate(job_, progress);
  }

  std::string describe(const Value& result) const override {
    return scheme_.empty() ? describe_study(result) : describe_cross_validation(result);
  }

 private:
  CrossValidationJob job_;
  std::string scheme_;
  std::vector<std::string> assignments_;
};

}  // namespace

std::unique_ptr<Command> evaluate_command() { return std::make_unique<EvaluateCommand>(); }

}  // namespace dendrix::cli
