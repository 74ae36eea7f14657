#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "dendrix/core/files.h"
#include "dendrix/core/progress.h"
#include "dendrix/data/run.h"
#include "dendrix/study/settings.h"

namespace dendrix {

// Where a run of the built-in solver has come to. Null before it has begun.
using Bookmark = std::shared_ptr<const Checkpoint>;

struct RunRequest {
  Point point;
  Path folder;  // for a solver that needs one to work in; it need not exist
  // If given, the built-in solver goes on from it, or else leaves its last state there.
  Bookmark* bookmark = nullptr;
};

// Takes the run of requests[index]. May be called from several threads at once, in any order.
using RunSink = std::function<void(std::size_t index, Run)>;

// Whatever turns points into runs.
class Simulator {
 public:
  virtual ~Simulator() = default;

  // Throws InputError if it cannot run this point, and notes what the user should know of it.
  virtual void check(const Point& /*point*/, Progress& /*progress*/) const {}

  // Each run has the study's fields at `steps` (ascending, at least one), or else a failure.
  // The sink reports progress; the simulator only looks whether it should stop.
  virtual void run(std::span<const RunRequest> requests, std::span<const int> steps,
                   const RunSink& sink, Progress& progress) const = 0;
};

// Null for a study whose runs are made elsewhere. `study_folder` is what {study} stands for.
std::unique_ptr<Simulator> make_simulator(const Settings& settings, const Path& study_folder);

// What the study's solver knows of a run before it starts.
RunTraits traits_of(const Settings& settings, const Point& point);

}  // namespace dendrix
