#pragma once

#include <optional>
#include <span>
#include <string>

#include "dendrix/core/files.h"
#include "dendrix/core/progress.h"

namespace dendrix {

// Runs a command in `folder`, without a shell, in a process group of its own that does not outlive
// the call. Its output goes to stdout.txt and stderr.txt there. `timeout` is in seconds, 0 for
// none. Returns nothing if it exits with 0, and otherwise what happened. Throws Cancelled.
std::optional<std::string> run_process(std::span<const std::string> words, const Path& folder,
                                       double timeout, const Progress& progress);

// `failure`, and on further lines the last that the process in `folder` printed: of its errors, if
// it had any.
std::string with_last_words(const std::string& failure, const Path& folder);

}  // namespace dendrix
