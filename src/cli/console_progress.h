#pragma once

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>

#include "dendrix/jobs/text_progress.h"

namespace dendrix::cli {

// Shows progress on standard error.
class ConsoleProgress final : public TextProgress {
 public:
  ConsoleProgress() : TextProgress(isatty(STDERR_FILENO) != 0) {}

 private:
  // A closed standard error is no reason to stop the work, so this never throws.
  void put(const std::string& text) override { std::fputs(text.c_str(), stderr); }

  int columns() const override {
    winsize size{};
    const bool is_known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return is_known ? size.ws_col : TextProgress::columns();
  }
};

}  // namespace dendrix::cli
