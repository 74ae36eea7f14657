#pragma once

#include <chrono>
#include <mutex>
#include <set>
#include <string>

#include "dendrix/core/progress.h"

namespace dendrix {

// Words progress as text: a bar where a line can be redrawn, and otherwise plain lines for a log.
// Tasks that end at once are not shown.
class TextProgress : public Progress {
 public:
  void begin(std::string_view task, std::int64_t total) override;
  void advance(std::int64_t units, std::string_view detail) override;
  void note(std::string_view text) override;

  // Ends the task in hand, so that other output starts on a clean line.
  void finish() { begin({}, 0); }

 protected:
  explicit TextProgress(bool redraws) : redraws_(redraws) {}

  // One thread at a time calls these.
  virtual void put(const std::string& text) = 0;
  virtual int columns() const { return 80; }

 private:
  using Clock = std::chrono::steady_clock;

  double seconds() const;
  void show();
  void erase_bar();

  const bool redraws_;
  std::mutex mutex_;
  std::string task_;
  std::string detail_;
  std::int64_t done_ = 0;
  std::int64_t total_ = 0;
  Clock::time_point began_;
  Clock::time_point shown_;
  bool bar_is_up_ = false;
  std::set<std::string, std::less<>> notes_;
};

}  // namespace dendrix
