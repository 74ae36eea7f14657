#include "dendrix/study/trial_runs.h"

#include <fmt/format.h>

namespace dendrix {

std::vector<Run> trial_runs(const Simulator& simulator, const Problem& problem,
                            std::span<const Point> points, std::span<const int> steps,
                            Progress& progress, std::span<Bookmark> bookmarks) {
  const ScratchFolder scratch;
  std::vector<RunRequest> requests;
  for (const Point& point : points) {
    simulator.check(point, progress);
    const std::size_t index = requests.size();
    requests.push_back({point, scratch / std::to_string(index + 1),
                        bookmarks.empty() ? nullptr : &bookmarks[index]});
  }
  std::vector<Run> runs(points.size());
  const auto keep = [&](std::size_t index, Run run) {
    run.fail_unless_on(problem.domain.grid);
    if (run.failure) {
      throw Error(fmt::format("the run at {} failed: {}", points[index].describe(), *run.failure));
    }
    runs[index] = std::move(run);
  };
  simulator.run(requests, steps, keep, progress);
  return runs;
}

}  // namespace dendrix
