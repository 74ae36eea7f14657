#include "dendrix/jobs/sensitivity.h"

#include <fmt/format.h>

#include "cli/command.h"

namespace dendrix::cli {
namespace {

class SensitivityCommand final : public Command {
 public:
  Usage usage() override {
    return {"sensitivity",
            "Say which parameters matter to the crystal's shape (Sobol indices)",
            "dendrix sensitivity study --samples 64 -o indices.csv",
            {study_folder_option(job_.folder),
             {"--source", &job_.source, "surrogate, solver or auto"},
             {"-n,--samples", &job_.samples,
              "Base samples; by default 1024 of a surrogate, or 128 of the solver"},
             {"-o,--output", &job_.output, "A table to write (CSV)"}}};
  }

  Value run(Progress& progress) override { return analyse_sensitivity(job_, progress); }

  std::string describe(const Value& result) const override {
    const auto interval = [](const Value& three) {
      const Value::List& ends = three.list();
      return fmt::format("{:5.2f} ({:5.2f} to {:5.2f})", ends[1].number(), ends[0].number(),
                         ends[2].number());
    };
    std::string text =
        fmt::format("Shares of variance, with 90% intervals, from {} runs of the {}\n",
                    result.at("evaluations").whole(), result.at("source").text());
    for (const auto& [measure, parameters] : result.at("indices").table()) {
      text += fmt::format("\n{:<22}{:<26}{}\n", measure, " first order", " total");
      for (const auto& [name, indices] : parameters.table()) {
        text += fmt::format("  {:<20}{:<26}{}\n", name, interval(indices.at("first_order")),
                            interval(indices.at("total")));
      }
    }
    return text;
  }

 private:
  SensitivityJob job_;
};

}  // namespace

std::unique_ptr<Command> sensitivity_command() { return std::make_unique<SensitivityCommand>(); }

}  // namespace dendrix::cli
