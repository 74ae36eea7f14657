#include "dendrix/jobs/inspect.h"

#include <algorithm>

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
  const std::vector<Entry>& entries = study.manifest().entries;
  const auto entry = std::ranges::find(entries, name, &Entry::name);
  if (entry == entries.end() || study.state(*entry) != RunState::kFinished) {
    refuse("run", name, "the name of a finished run, such as \"train-00001\"");
  }
  const FieldSet set{.names = study.settings().field_names(),
                     .domain = study.problem().domain,
                     .points = {entry->point},
                     .steps = study.store().steps(name)};
  Run run = study.load(*entry, set.steps);
  run.fail_unless_on(set.domain.grid);
  if (run.failure) throw Error(name + ": " + *run.failure);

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
