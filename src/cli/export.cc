#include "dendrix/jobs/export.h"

#include <fmt/format.h>

#include "cli/command.h"

namespace dendrix::cli {
namespace {

class ExportCommand final : public Command {
 public:
  Usage usage() override {
    return {"export",
            "Write the trained circuit of a vqc study as OpenQASM 3",
            "dendrix export study -o circuit.qasm --table cells.csv",
            {study_folder_option(job_.folder),
             {"-o,--output", &job_.output, "The file to write (.qasm)", kRequired},
             {"--angles", &job_.angles, "Take angles as inputs, not features: Qiskit needs this"},
             {"--table", &job_.table, "Also write one run's features and predictions (.csv)"},
             {"--run", &job_.run, "That run's name; by default the first that was scored"}}};
  }

  Value run(Progress&) override { return export_circuit(job_); }

  std::string describe(const Value& result) const override {
    std::string text = fmt::format("Wrote a circuit of {} qubits to {}\n",
                                   result.at("features").list().size(), job_.output.string());
    if (const Value* run = result.find("run")) {
      text += fmt::format("Wrote the cells of {} to {}\n", run->text(), job_.table.string());
    }
    return text;
  }

 private:
  ExportJob job_;
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace dendrix::cli
