#include "dendrix/jobs/report.h"

#include "cli/command.h"

namespace dendrix::cli {
namespace {

class ReportCommand final : public Command {
 public:
  Usage usage() override {
    return {"report",
            "Write a study's report as one HTML page",
            "dendrix report study",
            {study_folder_option(folder_),
             {"-o,--output", &output_, "The page to write; by default, DIR/report.html"}}};
  }

  Value run(Progress& progress) override {
    return Value::Table{{"report", write_report(folder_, output_, progress).string()}};
  }

  std::string describe(const Value& result) const override {
    return "Wrote " + result.at("report").text() + "\n";
  }

 private:
  Path folder_;
  Path output_;
};

}  // namespace

std::unique_ptr<Command> report_command() { return std::make_unique<ReportCommand>(); }

}  // namespace dendrix::cli
