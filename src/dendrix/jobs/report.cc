#include "dendrix/jobs/report.h"

#include "dendrix/report/study_report.h"

namespace dendrix {

Path write_report(const Path& folder, Path output, Progress& progress) {
  const Study study = Study::open(folder);
  if (output.empty()) output = folder / study_files::kReport;
  write_file(output, study_report(study, find_model_record(study, progress)));
  return output;
}

}  // namespace dendrix
