#include <fmt/format.h>
#include <malloc.h>

#include <array>
#include <csignal>
#include <cstdio>

#include "cli/command_line.h"
#include "cli/console_progress.h"
#include "dendrix/core/parallel.h"

namespace dendrix::cli {
namespace {

ConsoleProgress progress;
volatile std::sig_atomic_t caught_signal = 0;

// The first signal lets the work end cleanly, and a second ends it at once.
void cancel_on_signals() {
  struct sigaction action{};
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  action.sa_handler = [](int signal) {
    caught_signal = signal;
    progress.cancel();
  };
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  // Under nohup, a hang-up stays ignored.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  // A handler makes a file-size limit an error of the write, without passing on to solvers.
  std::signal(SIGXFSZ, [](int) {});
}

// By default glibc gives each field's memory back to the system, and the next must fault it in
// anew.
void reuse_memory() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);  // the most that it allows
  mallopt(M_TRIM_THRESHOLD, 512 << 20);
}

void run(int argc, char** argv) {
  const std::array commands{
      simulate_command(),    design_command(),  run_command(),    predict_command(),
      evaluate_command(),    suggest_command(), import_command(), report_command(),
      sensitivity_command(), match_command(),   export_command(), reproduce_command(),
      info_command(),
  };
  const Invocation invocation = parse_command_line(commands, argc, argv);
  if (invocation.command == nullptr) return;
  cancel_on_signals();
  reuse_memory();
  const ThreadLimit threads(invocation.threads);
  const Value result = invocation.command->run(progress);
  progress.finish();
  if (result.is_null()) return;
  fmt::print("{}", invocation.json ? to_json(result) + "\n" : invocation.command->describe(result));
  if (std::fflush(stdout) != 0) throw Error("cannot write to standard output");
}

int report(const std::exception& error) {
  progress.finish();
  const bool out_of_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
  std::fprintf(stderr, "dendrix: %s\n", out_of_memory ? "out of memory" : error.what());
  if (caught_signal != 0) std::raise(caught_signal);  // so that a calling script stops too
  return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
}

}  // namespace
}  // namespace dendrix::cli

int main(int argc, char** argv) {
  try {
    dendrix::cli::run(argc, argv);
    return 0;
  } catch (const std::exception& error) {
    return dendrix::cli::report(error);
  }
}
