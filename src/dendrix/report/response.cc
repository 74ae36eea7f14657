#include "dendrix/report/response.h"

#include <fmt/format.h>

#include "dendrix/study/study.h"

namespace dendrix {

Response solver_response(const Settings& settings, Progress& progress) {
  return [&](std::span<const Point> points, const ResponseSink& sink) {
    std::vector<RunRequest> requests;
    for (const Point& point : points) requests.push_back({point, {}});
    const int last = settings.steps();
    const auto forward = [&](std::size_t index, const Run& run) {
      if (run.failure) {
        throw Error(fmt::format("the run at {} failed: {}", run.point.describe(), *run.failure));
      }
      sink(index, run.field("phi", last), run.traits);
      progress.tick();
    };
    make_simulator(settings, {})->run(requests, {&last, 1}, forward, progress);
  };
}

Response surrogate_response(const Surrogate& surrogate, const Settings& settings,
                            Progress& progress) {
  return [&](std::span<const Point> points, const ResponseSink& sink) {
    std::vector<Run> runs;
    for (const Point& point : points) runs.push_back({point, traits_of(settings, point), {}, {}});
    const auto forward = [&](std::size_t index, const Prediction& prediction) {
      sink(index, prediction.mean, runs[index].traits);
    };
    surrogate.predict(pointers_to(runs), settings.steps(), forward, progress);
  };
}

}  // namespace dendrix
