#include "dendrix/jobs/info.h"

#include <fmt/format.h>

#include "cli/command.h"
#include "dendrix/study/summary_text.h"

namespace dendrix::cli {
namespace {

class InfoCommand final : public Command {
 public:
  Usage usage() override {
    return {"info",
            "Show the version, instruction set and optional parts, or a study's state",
            "dendrix info\n  dendrix info study --json",
            {{"DIR", &folder_, "A study's folder"}}};
  }

  Value run(Progress& progress) override {
    return folder_.empty() ? build_info() : study_info(folder_, progress);
  }

  std::string describe(const Value& result) const override {
    if (!folder_.empty()) return describe_study(result);
    std::string text =
        fmt::format("dendrix {}\nInstruction set: {}\nThreads: {}\n", result.at("version").text(),
                    result.at("instruction_set").text(), result.at("threads").whole());
    for (const auto& [part, built] : result.at("parts").table()) {
      text += fmt::format("Part {}: {}\n", part, built.flag() ? "built" : "not built");
    }
    return text;
  }

 private:
  Path folder_;
};

}  // namespace

std::unique_ptr<Command> info_command() { return std::make_unique<InfoCommand>(); }

}  // namespace dendrix::cli
