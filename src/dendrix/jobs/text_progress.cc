#include "dendrix/jobs/text_progress.h"

#include <fmt/format.h>

#include <algorithm>

namespace dendrix {
namespace {

constexpr std::chrono::milliseconds kBarInterval{100};
constexpr std::chrono::seconds kLogInterval{10};
constexpr double kSecondsWorthALine = 0.5;
constexpr int kBarWidth = 20;

}  // namespace

void TextProgress::begin(std::string_view task, std::int64_t total) {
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

void TextProgress::advance(std::int64_t units, std::string_view detail) {
  const std::scoped_lock lock(mutex_);
  done_ += units;
  if (!detail.empty()) detail_ = fmt::format(", {}", detail);
  if (Clock::now() - shown_ >= (redraws_ ? kBarInterval : kLogInterval)) show();
}

void TextProgress::note(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  if (!notes_.emplace(text).second) return;
  erase_bar();
  put(fmt::format("Note: {}\n", text));
}

double TextProgress::seconds() const {
  return std::chrono::duration<double>(Clock::now() - began_).count();
}

void TextProgress::show() {
  shown_ = Clock::now();
  if (done_ <= 0 || total_ <= 0) return;
  const double share = std::min(1.0, static_cast<double>(done_) / total_);
  const std::string state =
      fmt::format("{:.0f}%, {:.0f} s left{}", 100 * share, seconds() * (1 / share - 1), detail_);
  if (!redraws_) {
    put(fmt::format("{}: {}\n", task_, state));
    return;
  }
  const int filled = share * kBarWidth;
  const std::string line =
      fmt::format("{} [{:█<{}}{:·<{}}] {}", task_, "", filled, "", kBarWidth - filled, state);
  put(fmt::format("\r{0:{1}.{1}}", line, columns() - 1));  // notebooks have no code to erase a line
  bar_is_up_ = true;
}

void TextProgress::erase_bar() {
  if (bar_is_up_) put(fmt::format("\r{:{}}\r", "", columns() - 1));
  bar_is_up_ = false;
}

}  // namespace dendrix
