#include "dendrix/jobs/run.h"

#include "dendrix/io/table.h"
#include "dendrix/report/study_report.h"
#include "dendrix/study/loop.h"
#include "dendrix/study/rank_simulator.h"
#include "dendrix/study/summary.h"

namespace dendrix {

Value run_study(const RunJob& job, Progress& progress) {
  Study study = Study::open_or_create(job.folder, job.settings);
  if (!study.manifest().damage.empty()) progress.note(study.manifest().damage);
  const std::unique_ptr<Simulator> simulator =
      job.simulator(study.settings(), study.manifest().study_folder);
  finish_study(study, simulator.get(), job.retry_failed, progress);

  const ModelRecord record = read_model_record(study);
  Value summary = summarise_study(study, record);
  write_file(job.folder / study_files::kScores, to_json(summary, 1) + "\n");
  write_file(job.folder / study_files::kRunTable, rows_to_csv(run_table(study, record)));
  write_file(job.folder / study_files::kPicture, prediction_picture(study, record));
  write_file(job.folder / study_files::kReport, study_report(study, record));
  summary["report"] = (job.folder / study_files::kReport).string();
  summary["picture"] = (job.folder / study_files::kPicture).string();
  return summary;
}

Value run_study_on_ranks(RunJob job, Progress& progress) {
  const std::unique_ptr<Ranks> ranks = join_ranks();
  if (!ranks) return run_study(job, progress);
  if (ranks->rank() != 0) {
    serve_rank_zero(*ranks, progress);
    return {};
  }
  const std::unique_ptr<Ranks, void (*)(Ranks*)> dismissal(ranks.get(),
                                                           [](Ranks* all) { dismiss_ranks(*all); });
  job.simulator = [&](const Settings& settings, const Path& study_folder) {
    return make_rank_simulator(*ranks, settings, study_folder);
  };
  return run_study(job, progress);
}

}  // namespace dendrix
