#include "dendrix/jobs/run.h"

#include "dendrix/study/loop.h"
#include "dendrix/study/summary.h"

namespace dendrix {

Value run_study(const RunJob& job, Progress& progress) {
  Study study = Study::open_or_create(job.folder, job.settings);
  const std::unique_ptr<Simulator> simulator =
      job.simulator(study.settings(), study.manifest().study_folder);
  finish_study(study, simulator.get(), job.retry_failed, progress);

  const ModelRecord record = read_model_record(study);
  Value summary = summarise_study(study, record);
  write_file(job.folder / study_files::kScores, to_json(summary, 1) + "\n");
  write_file(job.folder / study_files::kRunTable, run_table_csv(study, record));
  write_file(job.folder / study_files::kPicture, prediction_picture(study, record));
  summary["picture"] = (job.folder / study_files::kPicture).string();
  return summary;
}

}  // namespace dendrix
