#include "dendrix/jobs/info.h"

#include "dendrix/core/module.h"
#include "dendrix/core/parallel.h"
#include "dendrix/core/version.h"
#include "dendrix/study/summary.h"

namespace dendrix {

Value build_info() {
  Value parts;
  for (const char* name : {"neural", "vtk", "mpi", "cuda"}) parts[name] = has_module(name);
  return Value::Table{{"version", version()},
                      {"instruction_set", instruction_set()},
                      {"threads", thread_count()},
                      {"study_format", kStudyFormat},
                      {"parts", parts}};
}

Value study_info(const Path& folder, Progress& progress) {
  const Study study = Study::open(folder);
  if (!study.manifest().damage.empty()) progress.note(study.manifest().damage);
  return summarise_study(study, find_model_record(study, progress));
}

}  // namespace dendrix
