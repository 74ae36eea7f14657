#pragma once

#include <string>
#include <string_view>

#include "dendrix/study/simulator.h"

namespace dendrix {

// What rank 0 and the other ranks say to each other. Rank 0 sends a task, or one of these two
// words. Every task gets exactly one reply.
inline constexpr std::string_view kCancelTask = "cancel";
inline constexpr std::string_view kDismiss = "dismiss";

struct RankTask {
  Value settings;
  Path study_folder;
  RunRequest request;
  std::vector<int> steps;

  std::string encode() const;
  static RankTask decode(std::string_view bytes);
};

struct RankReply {
  Run run;            // its failure or its fields, and no more
  std::string error;  // if the rank itself met one, or was cancelled
  double cpu_seconds = 0;

  std::string encode() const;
  static RankReply decode(std::string_view bytes);
};

}  // namespace dendrix
