#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <thread>

#include "bindings/arguments.h"
#include "dendrix/jobs/text_progress.h"

namespace dendrix::python {

// One call from Python into the library: it shows progress, and stops on Ctrl-C or when Python code
// that it calls raises. Its `listener` argument is a dendrix._call.Listener.
class Call final : public TextProgress {
 public:
  explicit Call(const Arguments& arguments);

  // Runs `job` without the GIL, on as many threads as the `threads` argument says. If Python raised
  // meanwhile, that exception is thrown here.
  void run(const std::function<void()>& job);

  template <class Job>
  auto result_of(const Job& job) {
    std::optional<decltype(job())> result;
    run([&] { result.emplace(job()); });
    return std::move(result).value();
  }

  // Runs `code` with the GIL, from any thread. If it raises, the call is cancelled.
  void in_python(const std::function<void()>& code) const;

  void note(std::string_view text) override;
  bool cancelled() const override;

 private:
  void put(const std::string& text) override;

  const nb::object listener_;
  const bool takes_interrupts_;
  const int threads_;
  const std::thread::id main_thread_;                              // none if another thread called
  mutable std::chrono::steady_clock::time_point signals_checked_;  // by that thread alone
  mutable std::atomic<bool> has_raised_ = false;
  // The GIL guards these two.
  mutable std::exception_ptr raised_;
  std::set<std::string, std::less<>> notes_;
};

}  // namespace dendrix::python
