#include "dendrix/jobs/suggest.h"

#include <fmt/format.h>

#include "dendrix/io/table.h"
#include "dendrix/jobs/design.h"
#include "dendrix/study/job_array.h"
#include "dendrix/study/learner.h"
#include "dendrix/study/next_points.h"

namespace dendrix {

std::vector<Point> suggest_points(const SuggestJob& job, Progress& progress) {
  read_whole("n", job.count, 1, kMaxPoints);
  check_table_path(job.output);
  if (!job.slurm_script.empty()) check_writable(job.slurm_script);
  if (!Study::exists(job.folder) && job.settings.file.empty() && job.settings.overrides.empty()) {
    throw InputError(fmt::format("{} is not a study yet: give a study file to start one there",
                                 job.folder.string()));
  }
  Study study = Study::open_or_create(job.folder, job.settings);
  study.check_room_for(job.count);
  if (!job.slurm_script.empty()) check_job_array(study);
  Scoring held_out;
  if (study.with_state(study.training_entries(), RunState::kFinished).size() >= 2) {
    held_out = Learner(study, progress).validate();
  }
  std::vector<Point> points = next_points(study, held_out, job.count, progress);
  if (points.empty()) throw InputError("the study's box has no points left to suggest");
  if (std::ssize(points) < job.count) {
    progress.note(fmt::format("the box has only {} points left", points.size()));
  }
  if (!job.slurm_script.empty()) study.save();  // a study first, and then its tasks' folders
  const std::vector<Entry> entries = study.add(Entry::Kind::kSuggested, points);
  if (!job.slurm_script.empty()) write_file(job.slurm_script, prepare_job_array(study, entries));
  points = without_defaults(study.settings(), std::move(points));
  // The table first: points that the user never received must not count as pending.
  if (!job.output.empty()) write_file(job.output, points_to_csv(points));
  study.save();
  return points;
}

}  // namespace dendrix
