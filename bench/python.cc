// python: for each line "JOB FOLDER KEY=VALUE..." that it reads, runs that job on one thread and
// prints the CPU seconds that it took. bench/python.py does the same through the package.

#include <fmt/format.h>

#include <ctime>
#include <iostream>
#include <iterator>
#include <sstream>

#include "dendrix/core/parallel.h"
#include "dendrix/jobs/design.h"
#include "dendrix/jobs/evaluate.h"
#include "dendrix/jobs/predict.h"
#include "dendrix/jobs/simulate.h"
#include "dendrix/jobs/suggest.h"

namespace dendrix {
namespace {

void run_job(const std::string& name, const Path& folder, const SettingsSource& settings) {
  Progress progress;
  if (name == "simulate") {
    SimulateJob job;
    job.settings = settings;
    job.in_memory = true;
    simulate(job, progress);
  } else if (name == "predict") {
    PredictJob job;
    job.folder = folder;
    job.overrides = settings.overrides;
    predict(job, progress);
  } else if (name == "run") {
    RunJob job;
    job.folder = folder;
    job.settings = settings;
    run_study(job, progress);
  } else if (name == "suggest") {
    SuggestJob job;
    job.folder = folder;
    suggest_points(job, progress);
  } else if (name == "evaluate") {
    evaluate_study(folder, progress);
  } else {
    design_points(settings, {}, progress);
  }
}

}  // namespace
}  // namespace dendrix

int main() try {
  const dendrix::ThreadLimit one_thread(1);
  for (std::string line, job, folder; std::getline(std::cin, line);) {
    std::istringstream words(line);
    words >> job >> folder;
    const std::vector<std::string> assignments(std::istream_iterator<std::string>(words), {});
    const dendrix::SettingsSource settings{{}, dendrix::parse_overrides(assignments)};
    const std::clock_t start = std::clock();
    dendrix::run_job(job, folder, settings);
    fmt::print("{}\n", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    std::fflush(stdout);
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
