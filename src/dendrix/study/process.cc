#include "dendrix/study/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>
#include <future>
#include <vector>

namespace dendrix {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr const char* kOutputFile = "stdout.txt";
constexpr const char* kErrorFile = "stderr.txt";
constexpr Seconds kPollInterval{0.05};
constexpr Seconds kGrace{1};  // between asking a solver to stop and making it

bool redirect(int descriptor, const char* path, int flags) {
  const int file = open(path, flags | O_CLOEXEC, 0666);
  return file >= 0 && dup2(file, descriptor) >= 0;
}

// In the child, which shares our memory: system calls only. Returns only if it fails.
void become(char* const* arguments, const char* folder) {
  constexpr int kWrite = O_WRONLY | O_CREAT | O_TRUNC;
  // The death signal ends the solver even if dendrix is killed outright.
  if (setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && chdir(folder) == 0 &&
      redirect(STDIN_FILENO, "/dev/null", O_RDONLY) &&
      redirect(STDOUT_FILENO, kOutputFile, kWrite) && redirect(STDERR_FILENO, kErrorFile, kWrite)) {
    execvp(arguments[0], arguments);
  }
}

// Returns the child's id, or minus errno. posix_spawn can neither change folder before glibc 2.29
// nor set a death signal, and fork would copy the page tables of every run in memory.
pid_t start(char* const* arguments, const char* folder) {
  volatile int child_error = 0;
  const pid_t child = vfork();  // NOLINT(bugprone-unsafe-functions)
  if (child == 0) {
    become(arguments, folder);
    child_error = errno;
    _exit(1);
  }
  if (child < 0) return -errno;
  if (child_error == 0) return child;
  waitpid(child, nullptr, 0);
  return -child_error;
}

}  // namespace

std::optional<std::string> run_process(std::span<const std::string> words, const Path& folder,
                                       double timeout, const Progress& progress) {
  std::vector<char*> arguments;
  for (const std::string& word : words) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  const pid_t child = start(arguments.data(), folder.c_str());
  if (child < 0) {
    return fmt::format("cannot start {}: {}", words[0], std::generic_category().message(-child));
  }

  // The child is left unreaped, so that its group's id cannot be reused before we signal it.
  const std::future<void> ended = std::async(std::launch::async, [child] {
    siginfo_t info{};
    while (waitid(P_PID, child, &info, WEXITED | WNOWAIT) != 0 && errno == EINTR) continue;
  });
  const auto deadline = std::chrono::steady_clock::now() + Seconds(timeout);
  bool timed_out = false;
  while (ended.wait_for(kPollInterval) != std::future_status::ready) {
    timed_out = timeout > 0 && std::chrono::steady_clock::now() > deadline;
    if (timed_out || progress.cancelled()) {
      kill(-child, SIGTERM);
      ended.wait_for(kGrace);
      break;
    }
  }
  kill(-child, SIGKILL);
  kill(child, SIGKILL);  // in case it left its group
  ended.wait();
  int status = 0;
  waitpid(child, &status, 0);

  progress.throw_if_cancelled();
  if (timed_out) return fmt::format("timed out after {} s (simulation.timeout)", timeout);
  if (WIFSIGNALED(status)) {
    return fmt::format("was killed by signal {} ({})", WTERMSIG(status),
                       strsignal(WTERMSIG(status)));
  }
  if (WEXITSTATUS(status) != 0) return fmt::format("exited with status {}", WEXITSTATUS(status));
  return std::nullopt;
}

std::string with_last_words(const std::string& failure, const Path& folder) {
  constexpr std::streamoff kTailBytes = 1000;
  for (const char* name : {kErrorFile, kOutputFile}) {
    std::ifstream file(folder / name, std::ios::ate);
    const std::streamoff skipped = std::max<std::streamoff>(0, file.tellg() - kTailBytes);
    std::string tail(std::istreambuf_iterator<char>(file.seekg(skipped)), {});
    tail.erase(tail.find_last_not_of(" \r\n") + 1);
    if (skipped > 0) tail.erase(0, tail.find('\n') + 1);  // a part of a line
    if (!tail.empty()) return fmt::format("{}\nThe solver said:\n{}", failure, tail);
  }
  return failure;
}

}  // namespace dendrix
