#include "dendrix/study/simulator.h"

#include "dendrix/study/command_simulator.h"

namespace dendrix {
namespace {

class SolverSimulator final : public Simulator {
 public:
  explicit SolverSimulator(SolverOptions options) : options_(std::move(options)) {}

  void check(const Point& point, Progress& progress) const override {
    for (const std::string& note : plan_solution(options_, point).notes) progress.note(note);
  }

  void run(std::span<const RunRequest> requests, std::span<const int> steps, const RunSink& sink,
           Progress& progress) const override {
    std::vector<SolverPlan> plans;
    std::vector<Run> runs;
    bool leaves_state = false;
    for (const RunRequest& request : requests) {
      const Bookmark start = request.bookmark != nullptr ? *request.bookmark : nullptr;
      plans.push_back(start ? plan_restart(options_, request.point, start)
                            : plan_solution(options_, request.point));
      leaves_state |= request.bookmark != nullptr && !start;
      runs.push_back({request.point, plans.back().traits, {}, {}});
    }
    SolverSink collect;
    collect.frame = [&](std::size_t index, Frame frame) {
      runs[index].fields[{"phi", frame.step}] = to_single(std::move(frame.phi));
      runs[index].fields[{"temperature", frame.step}] = to_single(std::move(frame.temperature));
    };
    collect.done = [&](std::size_t index, const std::string& failure) {
      if (!failure.empty()) runs[index].fail(failure);
      sink(index, std::move(runs[index]));
    };
    if (leaves_state) {
      collect.checkpoint = [&](std::size_t index, Checkpoint state) {
        Bookmark* bookmark = requests[index].bookmark;
        if (bookmark != nullptr) *bookmark = std::make_shared<Checkpoint>(std::move(state));
      };
    }
    Unreported unreported(progress);
    solve(options_, plans, steps, collect, unreported);
  }

 private:
  SolverOptions options_;
};

}  // namespace

std::unique_ptr<Simulator> make_simulator(const Settings& settings, const Path& study_folder) {
  if (settings.solver() != nullptr) {
    return std::make_unique<SolverSimulator>(settings.solver_for_box());
  }
  if (settings.external()->command.empty()) return nullptr;
  return make_command_simulator(settings, study_folder);
}

RunTraits traits_of(const Settings& settings, const Point& point) {
  if (settings.solver() == nullptr) return {};
  return plan_solution(settings.solver_for_box(), point).traits;
}

}  // namespace dendrix
