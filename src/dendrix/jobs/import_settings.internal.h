#pragma once

#include "dendrix/jobs/import.h"

namespace dendrix {

// What an import can tell of a new study from its points and files, where the user has not said.

// The steps of the first row that has files of the main field. Ascending.
std::vector<int> find_steps(const std::string& pattern, std::span<const Point> rows);

// Up to four of the steps before `last`, near where the default snapshots would be.
std::vector<int> snapshots_among(std::span<const int> steps, int last);

// The smallest box that holds the points. A parameter with a few whole values, each used several
// times, is a choice.
ParameterSpace box_around(std::span<const Point> points);

}  // namespace dendrix
