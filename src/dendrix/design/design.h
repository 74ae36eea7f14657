#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "dendrix/core/progress.h"
#include "dendrix/design/parameter_space.h"

namespace dendrix {

enum class DesignMethod { kAnneal, kPso, kRandom };
inline const std::vector<std::string> kDesignMethodNames{"anneal", "pso", "random"};

// Throws InputError if the space does not hold `count` distinct points, or the method cannot
// arrange that many.
void check_design(const ParameterSpace& space, int count, DesignMethod method);

// A Latin hypercube of `count` distinct points, with levels from min to max and balanced choices.
// Starts with check_design().
std::vector<Point> make_design(const ParameterSpace& space, int count, DesignMethod method,
                               std::uint64_t seed, Progress& progress);

// Up to `count` distinct points drawn evenly from the space, none of them among `taken`: what a
// model is scored on. Fewer only if the space has no more.
std::vector<Point> fresh_points(const ParameterSpace& space, int count,
                                std::span<const Point> taken, std::uint64_t seed);

// How many distinct points the space holds: infinity if it has a range.
double distinct_points(const ParameterSpace& space);

}  // namespace dendrix
