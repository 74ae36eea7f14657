#include "dendrix/jobs/inspect.h"

#include "dendrix/study/summary.h"

namespace dendrix {

Value study_settings(const Path& folder, const SettingsSource& source) {
  const Manifest stored = Study::exists(folder) ? Study::open(folder).manifest() : Manifest();
  return Settings::from_value(
             with_fallback(settings_document(source, stored.given), stored.inferred))
      .to_value();
}

Value study_runs(const Path& folder) {
  const Study study = Study::open(folder);
  return run_table(study, has_model(study) ? read_model_record(study) : ModelRecord{});
}

StoredRun study_run(const Path& folder, const std::string& name) {
  const Study study = Study::open(folder);
  const Entry& entry = study.finished_entry("run", name);
  const FieldSet set{.names = study.settings().field_names(),
                     .domain = study.domain(),
                     .points = {entry.point},
                     .steps = study.store().steps(name)};
  const Run run = study.load(entry, set.steps);

  StoredRun stored{study.settings().to_value(), {}};
  const std::unique_ptr<FieldWriter> writer = open_memory_writer(stored.arrays, set);
  for (std::size_t snapshot = 0; snapshot < set.steps.size(); ++snapshot) {
    std::vector<AnyField> fields;
    fields.reserve(set.names.size());
    for (const std::string& field : set.names) {
      fields.emplace_back(run.field(field, set.steps[snapshot]));
    }
    writer->write(0, snapshot, fields);
  }
  writer->commit({});
  return stored;
}

}  // namespace dendrix
