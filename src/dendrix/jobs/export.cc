#include "dendrix/jobs/export.h"

#include <fmt/format.h>

#include "dendrix/core/keys.h"
#include "dendrix/io/table.h"
#include "dendrix/study/model_file.h"
#include "dendrix/surrogate/circuit/vqc.h"

namespace dendrix {
namespace {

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
  if (lower_case_extension(job.output) != ".qasm") {
    refuse("--output", job.output.string(), "a file whose name ends in .qasm");
  }
  check_writable(job.output);
  check_table_path(job.table);
  if (job.table.empty() && !job.run.empty()) refuse("--run", job.run, "given with --table");
  const Study study = Study::open(job.folder);
  const auto [record, model] = read_model(study);
  const auto* vqc = dynamic_cast<const Vqc*>(&model.surrogate());
  if (vqc == nullptr) {
    refuse("surrogate.model", model.options().model, "\"vqc\" for the study to have a circuit");
  }

  Value result = vqc->details();
  if (!job.table.empty()) {
    const std::string name = job.run.empty() ? record.headline().runs.front() : job.run;
    const Problem& problem = model.problem();
    const Run run = study.load(study.finished_entry("--run", name), problem.snapshots);
    write_file(job.table, cell_table(*vqc, problem.domain.grid, run));
    result["run"] = name;
  }
  write_file(job.output,
             vqc->regressor().to_qasm(job.angles ? QasmInputs::kAngles : QasmInputs::kFeatures));
  result["file"] = job.output.string();
  return result;
}

}  // namespace dendrix
