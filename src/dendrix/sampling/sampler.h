#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "dendrix/core/progress.h"
#include "dendrix/design/parameter_space.h"
#include "dendrix/surrogate/scores.h"

namespace dendrix {

enum class Strategy { kAuto, kHypersphere };
inline const std::vector<std::string> kStrategyNames{"auto", "hypersphere"};

// A point that the study already has.
struct Visit {
  enum class State {
    kFinished,
    kFailed,
    kPending,   // will be trained on, once it returns
    kReserved,  // a test point: never proposed, and no other influence on the choice
  };
  Point point;
  State state = State::kFinished;
  std::optional<RunScore> held_out;  // of a finished run, predicted by a model that never saw it
};

// How many points the round after `runs` runs adds: 0.15 × runs, half to even, at least one.
int round_size(int runs);

// Up to `count` new points; fewer only if the space has no more.
std::vector<Point> propose(Strategy strategy, const ParameterSpace& space,
                           std::span<const Visit> visits, int count, std::uint64_t seed,
                           Progress& progress);

}  // namespace dendrix
