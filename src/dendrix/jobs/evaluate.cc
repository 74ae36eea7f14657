#include "dendrix/jobs/evaluate.h"

#include "dendrix/study/summary.h"

namespace dendrix {

Value evaluate_study(const Path& folder, Progress& progress) {
  const Study study = Study::open(folder);
  auto [record, model] = read_model(study);
  note_if_outdated(study, record, progress);
  record.test = score_fresh(model, study,
                            study.with_state(study.test_entries(), RunState::kFinished), progress);
  return summarise_study(study, record);
}

}  // namespace dendrix
