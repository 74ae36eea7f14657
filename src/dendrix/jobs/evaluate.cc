#include "dendrix/jobs/evaluate.h"

#include "dendrix/study/summary.h"

namespace dendrix {

Value evaluate_study(const Path& folder, Progress& progress) {
  const Study study = Study::open(folder);
  ModelRecord record = read_model_record(study);
  note_if_outdated(study, record, progress);
  record.test = score_fresh(read_model(study), study,
                            study.with_state(study.test_entries(), RunState::kFinished), progress);
  return summarise_study(study, record);
}

}  // namespace dendrix
