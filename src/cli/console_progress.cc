#include "cli/console_progress.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace dendrix::cli {
namespace {

constexpr std::chrono::milliseconds kBarInterval{100};
constexpr std::chrono::seconds kLogInterval{10};
constexpr double kSecondsWorthALine = 0.5;
constexpr int kBarWidth = 20;

// A closed standard error is no reason to stop the work, so this never throws.
void put(const std::string& text) { std::fputs(text.c_str(), stderr); }

int terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

ConsoleProgress::ConsoleProgress() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

void ConsoleProgress::begin(std::string_view task, std::int64_t total) {
  const std::scoped_lock lock(mutex_);
  erase_bar();
  if (!task_.empty() && done_ >= total_ && seconds() >= kSecondsWorthALine) {
    put(fmt::format("{}: done in {:.1f} s{}\n", task_, seconds(), detail_));
  }
  task_ = task;
  detail_.clear();
  done_ = 0;
  total_ = total;
  began_ = shown_ = Clock::now();
}

void ConsoleProgress::advance(std::int64_t units, std::string_view detail) {
  const std::scoped_lock lock(mutex_);
  done_ += units;
  if (!detail.empty()) detail_ = fmt::format(", {}", detail);
  if (Clock::now() - shown_ >= (on_terminal_ ? kBarInterval : kLogInterval)) show();
}

void ConsoleProgress::note(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  if (!notes_.emplace(text).second) return;
  erase_bar();
  put(fmt::format("Note: {}\n", text));
}

double ConsoleProgress::seconds() const {
  return std::chrono::duration<double>(Clock::now() - began_).count();
}

void ConsoleProgress::show() {
  shown_ = Clock::now();
  if (done_ <= 0 || total_ <= 0) return;
  const double share = std::min(1.0, static_cast<double>(done_) / total_);
  const std::string state =
      fmt::format("{:.0f}%, {:.0f} s left{}", 100 * share, seconds() * (1 / share - 1), detail_);
  if (!on_terminal_) {
    put(fmt::format("{}: {}\n", task_, state));
    return;
  }
  const int filled = share * kBarWidth;
  const std::string line =
      fmt::format("{} [{:█<{}}{:·<{}}] {}", task_, "", filled, "", kBarWidth - filled, state);
  put(fmt::format("\r{:.{}}\x1b[K", line, terminal_width() - 1));
  bar_is_up_ = true;
}

void ConsoleProgress::erase_bar() {
  if (bar_is_up_) put("\r\x1b[K");
  bar_is_up_ = false;
}

}  // namespace dendrix::cli
