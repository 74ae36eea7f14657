#pragma once

#include <span>
#include <string>
#include <vector>

#include "dendrix/study/study.h"
#include "dendrix/surrogate/model.h"

namespace dendrix {

// A prediction that is kept to be shown, as thumbnails.
struct Example {
  std::string run;
  Prediction prediction;
};

inline constexpr std::array<std::string_view, 3> kRankNames{"best", "median", "worst"};

// How a model did on runs that it never saw.
struct Scoring {
  std::vector<std::string> runs;
  std::vector<Assessment> assessments;  // one for each of `runs`
  // The best, the median and the worst of those that grew a crystal; then some to browse.
  std::vector<Example> examples;
};

// Validates and calibrates the model on its training runs, which `entries` name.
Scoring score_held_out(Model& model, std::span<const Entry> entries, Runs runs,
                       const Training& training);

// Scores the fitted model on finished entries, holding only some in memory at a time.
Scoring score_fresh(const Model& model, const Study& study, std::span<const Entry> entries,
                    Progress& progress);

std::vector<std::string> names_of(std::span<const Entry> entries);

}  // namespace dendrix
