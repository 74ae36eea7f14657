#include "dendrix/jobs/export.h"

#include <fmt/format.h>

#include <algorithm>

#include "dendrix/core/keys.h"
#include "dendrix/io/table.h"
#include "dendrix/study/model_file.h"
#include "dendrix/surrogate/circuit/vqc.h"

namespace dendrix {
namespace {

void check_output(std::string_view option, const Path& path, const std::string& extension) {
  if (lower_case_extension(path) != extension) {
    refuse(option, path.string(), fmt::format("a file whose name ends in {}", extension));
  }
  check_writable(path);
}

Run load_run(const Study& study, const Problem& problem, const std::string& name) {
  const std::vector<Entry> entries =
      study.with_state(study.manifest().entries, RunState::kFinished);
  const auto entry = std::ranges::find(entries, name, &Entry::name);
  if (entry == entries.end()) refuse("--run", name, "a finished run of the study's runs.csv");
  return study.load(*entry, problem.snapshots);
}

std::string cell_table(const Vqc& vqc, const Grid& grid, const Run& run) {
  const Cells cells = vqc.cells_of(run);
  const SampleTable features = vqc.features_at(run, cells);
  const std::vector<double> predictions = vqc.regressor().predict(features).means;
  CsvWriter csv;
  for (int axis = 0; axis < grid.rank(); ++axis) csv.add(fmt::format("node_{}", "xyz"[axis]));
  for (std::size_t k = 0; k < features.width(); ++k) csv.add(fmt::format("x{}", k));
  csv.add("prediction").end_row();
  for (std::size_t row = 0; row < cells.size(); ++row) {
    for (int axis = 0; axis < grid.rank(); ++axis) csv.add(grid.node(cells[row])[axis]);
    for (const double value : features.row(row)) csv.add(value);
    csv.add(predictions[row]).end_row();
  }
  return csv.text();
}

}  // namespace

Value export_circuit(const ExportJob& job) {
  check_output("--output", job.output, ".qasm");
  if (!job.table.empty()) check_output("--table", job.table, ".csv");
  if (job.table.empty() && !job.run.empty()) refuse("--run", job.run, "given with --table");
  const Study study = Study::open(job.folder);
  const ModelRecord record = read_model_record(study);
  if (const Value& name = record.recipe.at("surrogate").at("model"); name != "vqc") {
    refuse("surrogate.model", name, "\"vqc\" for the study to have a circuit");
  }
  const Model model = read_model(study);
  const auto& vqc = dynamic_cast<const Vqc&>(model.surrogate());

  Value result = vqc.details();
  if (!job.table.empty()) {
    const std::string name = job.run.empty() ? record.headline().runs.front() : job.run;
    const Problem& problem = model.problem();
    write_file(job.table, cell_table(vqc, problem.domain.grid, load_run(study, problem, name)));
    result["run"] = name;
  }
  write_file(job.output,
             vqc.regressor().to_qasm(job.angles ? QasmInputs::kAngles : QasmInputs::kFeatures));
  result["file"] = job.output.string();
  return result;
}

}  // namespace dendrix
