#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

#include "dendrix/core/error.h"

namespace dendrix {

// How long work reports to its caller, and learns that it should stop. This base class shows
// nothing. Any thread may call it.
class Progress {
 public:
  virtual ~Progress() = default;

  // Starts a task of `total` units, which ends the one before.
  virtual void begin(std::string_view /*task*/, std::int64_t /*total*/) {}
  // `detail` is a few words on how it goes, such as "loss 0.012".
  virtual void advance(std::int64_t /*units*/, std::string_view /*detail*/) {}
  // Something the user should read. The same text is shown only once.
  virtual void note(std::string_view /*text*/) {}

  void cancel() noexcept { cancelled_ = true; }  // safe in a signal handler
  virtual bool cancelled() const { return cancelled_; }
  // Long loops call this several times a second.
  void throw_if_cancelled() const {
    if (cancelled()) throw Cancelled();
  }

  // One unit is done.
  void tick() {
    advance(1, {});
    throw_if_cancelled();
  }

 private:
  std::atomic<bool> cancelled_ = false;
};

// For inner work whose caller counts in other units: passes on notes and cancellation, and no more.
class Unreported final : public Progress {
 public:
  explicit Unreported(Progress& outer) : outer_(outer) {}
  void note(std::string_view text) override { outer_.note(text); }
  bool cancelled() const override { return Progress::cancelled() || outer_.cancelled(); }

 private:
  Progress& outer_;
};

}  // namespace dendrix
