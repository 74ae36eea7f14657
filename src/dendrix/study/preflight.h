#pragma once

#include <vector>

#include "dendrix/study/simulator.h"
#include "dendrix/study/study.h"

namespace dendrix {

// The steps of a study's runs, ascending.
struct StudySteps {
  std::vector<int> needed;   // that every run must have
  std::vector<int> trained;  // those that the surrogate learns from
};

// Refuses with InputError a study that cannot come to its end, before any time is spent on it.
// `simulator` may be null.
StudySteps check_study(const Study& study, const Simulator* simulator, Progress& progress);

}  // namespace dendrix
