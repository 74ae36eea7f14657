#include "bindings/call.h"

#include <csignal>

#include "dendrix/core/parallel.h"

namespace dendrix::python {
namespace {

constexpr std::chrono::milliseconds kSignalInterval{100};

// Python tells only its main thread of a signal, and that thread may be waiting for the others. So
// while this lives, Ctrl-C sets a flag that any thread can read, and then goes on to Python.
class InterruptWatch {
 public:
  explicit InterruptWatch(bool wanted) {
    struct sigaction action{};
    sigaction(SIGINT, nullptr, &action);
    const auto handler = action.sa_handler;
    // A simulator written in Python may call the library again.
    installed_ = wanted && handler != note && handler != SIG_DFL && handler != SIG_IGN &&
                 (action.sa_flags & SA_SIGINFO) == 0;
    if (!installed_) return;
    python_action_ = action;
    action.sa_handler = note;
    sigaction(SIGINT, &action, nullptr);
  }
  ~InterruptWatch() {
    if (!installed_) return;
    sigaction(SIGINT, &python_action_, nullptr);
    seen_ = false;
  }
  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;

  static bool seen() { return seen_; }

 private:
  static void note(int signal) {
    python_action_.sa_handler(signal);
    seen_ = true;
  }

  static inline struct sigaction python_action_{};
  static inline std::atomic<bool> seen_ = false;
  bool installed_ = false;
};

void raise_pending_signals() {
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

}  // namespace

Call::Call(const Arguments& arguments)
    : TextProgress(nb::cast<bool>(arguments.object("listener").attr("redraws"))),
      listener_(arguments.object("listener")),
      takes_interrupts_(nb::cast<bool>(listener_.attr("takes_interrupts"))),
      threads_(arguments.object("threads").is_none()
                   ? 0
                   : read_whole("threads", arguments.value("threads"), 1, kMaxThreads)),
      main_thread_(nb::cast<bool>(listener_.attr("on_main_thread")) ? std::this_thread::get_id()
                                                                    : std::thread::id()),
      signals_checked_(std::chrono::steady_clock::now()) {}

void Call::run(const std::function<void()>& job) {
  std::exception_ptr failure;
  {
    const InterruptWatch watch(takes_interrupts_);
    const ThreadLimit limit(threads_);
    const nb::gil_scoped_release release;
    try {
      job();
    } catch (...) {
      failure = std::current_exception();
    }
    finish();
  }
  if (raised_) std::rethrow_exception(raised_);
  raise_pending_signals();
  if (failure) std::rethrow_exception(failure);
}

void Call::in_python(const std::function<void()>& code) const {
  const nb::gil_scoped_acquire gil;
  try {
    code();
  } catch (const std::exception&) {
    if (!raised_) raised_ = std::current_exception();
    has_raised_ = true;
  }
}

void Call::note(std::string_view text) {
  in_python([&] {
    if (notes_.emplace(text).second) listener_.attr("note")(to_text(text));
  });
}

void Call::put(const std::string& text) {
  in_python([&] { listener_.attr("write")(to_text(text)); });
}

// Handlers of the user's own, such as a time limit's, run here too.
bool Call::cancelled() const {
  if (std::this_thread::get_id() == main_thread_ &&
      std::chrono::steady_clock::now() - signals_checked_ > kSignalInterval) {
    in_python(raise_pending_signals);
    signals_checked_ = std::chrono::steady_clock::now();
  }
  return has_raised_ || (takes_interrupts_ && InterruptWatch::seen());
}

}  // namespace dendrix::python
