#include "dendrix/jobs/design.h"

#include <fmt/format.h>

#include "cli/command.h"
#include "dendrix/io/table.h"

namespace dendrix::cli {
namespace {

class DesignCommand final : public Command {
 public:
  Usage usage() override {
    return {"design",
            "Write a space-filling design",
            "dendrix design -n 70 -o points.csv",
            {study_file_option(file_),
             {"-n,--count", &count_, "How many points; by default, sampling.initial"},
             {"-o,--output", &output_, "The table to write (CSV)", kRequired},
             set_option(assignments_)}};
  }

  Value run(Progress& progress) override {
    check_table_path(output_);
    const std::vector<Point> points =
        design_points({file_, parse_overrides(assignments_)}, count_, progress);
    write_file(output_, points_to_csv(points));
    return Value::Table{{"points", points.size()}, {"file", output_.string()}};
  }

  std::string describe(const Value& result) const override {
    return fmt::format("Wrote {} points to {}\n", result.at("points").whole(), output_.string());
  }

 private:
  Path file_;
  Path output_;
  std::optional<int> count_;
  std::vector<std::string> assignments_;
};

}  // namespace

std::unique_ptr<Command> design_command() { return std::make_unique<DesignCommand>(); }

}  // namespace dendrix::cli
