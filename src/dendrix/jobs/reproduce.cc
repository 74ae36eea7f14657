#include "dendrix/jobs/reproduce.h"

#include "dendrix/core/keys.h"
#include "dendrix/io/table.h"
#include "dendrix/jobs/papers/paper.internal.h"
#include "dendrix/study/folder_lock.h"
#include "dendrix/study/settings.h"
#include "dendrix/study/study.h"

namespace dendrix {

Value reproduce(const ReproduceJob& job, Progress& progress) {
  const bool adaptive = read_word("the paper", job.paper, {{"adaptive", "quantum"}}) == 0;
  const Paper paper = adaptive ? adaptive_paper() : quantum_paper();
  for (const std::string& model : job.models) read_word("the model", model, paper.models);
  Settings::from_value(settings_document({{}, job.overrides}));  // refuses bad ones now

  const FolderLock lock(job.folder);
  ResultLog log(job);
  const Path table = job.folder / "results.csv", page = job.folder / study_files::kReport;
  for (const std::string& model : job.models.empty() ? paper.models : job.models) {
    paper.run(model, job, log, progress);
    write_file(table, rows_to_csv(log.rows()));
    write_file(page, render_page(paper.title, paper.describe(log, job)));
  }
  return Value::Table{
      {"results", log.rows()}, {"table", table.string()}, {"report", page.string()}};
}

}  // namespace dendrix
