#include "dendrix/jobs/match.h"

#include <fmt/format.h>

#include "cli/command.h"
#include "dendrix/study/settings_source.h"

namespace dendrix::cli {
namespace {

class MatchCommand final : public Command {
 public:
  Usage usage() override {
    return {"match",
            "Find parameters that grow a wanted crystal",
            "dendrix match study --target crystal.h5 -o candidates.csv\n"
            "  dendrix match study --measure solid_fraction=0.3 --measure arm_count=6",
            {study_folder_option(job_.folder),
             {"--target", &job_.file, "A field file on the study's grid"},
             {"--variable", &job_.variable, "The field's name in that file"},
             {"--measure", &measures_, "NAME=VALUE: a wanted shape measure"},
             {"-n,--candidates", &job_.candidates, "The most candidates to list; by default, 4"},
             {"-o,--output", &job_.output, "A table of their points to write (CSV)"}}};
  }

  Value run(Progress& progress) override {
    job_.measures = Point::from_value(parse_overrides(measures_));
    return match_shape(job_, progress);
  }

  std::string describe(const Value& result) const override {
    std::string text =
        result.at("confirmed").flag()
            ? "Candidates, each regrown by the solver:\n"
            : "Candidates, as the surrogate sees them; confirm them with your solver:\n";
    for (const Value& candidate : result.at("candidates").list()) {
      Point achieved;
      if (const Value* overlap = candidate.find("overlap"))
        achieved.set("overlap", overlap->number());
      for (const auto& [name, wanted] : job_.measures)
        achieved.set(name, candidate.at(name).number());
      text += fmt::format("  {}\n    {}\n", achieved.describe(),
                          Point::from_value(candidate.at("parameters")).describe());
    }
    return text;
  }

 private:
  MatchJob job_;
  std::vector<std::string> measures_;
};

}  // namespace

std::unique_ptr<Command> match_command() { return std::make_unique<MatchCommand>(); }

}  // namespace dendrix::cli
