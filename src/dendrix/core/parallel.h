#pragma once

#include <cstddef>
#include <functional>

namespace dendrix {

inline constexpr int kMaxThreads = 1024;

// The threads that work started here may use: 1 inside a parallel loop. Hand it to libraries that
// have threads of their own.
int thread_count();

// Sets thread_count() for the calling thread while it lives. 0 keeps it as it is: at first every
// core that the process may use, or OMP_NUM_THREADS. Other users of OpenMP are not affected.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads);
  ~ThreadLimit();
  ThreadLimit(const ThreadLimit&) = delete;
  ThreadLimit& operator=(const ThreadLimit&) = delete;

 private:
  int previous_;
};

// Calls `body` for each index below `count`, handed out in order as threads become free. The first
// exception stops new calls and is rethrown. A lone index runs in place, and keeps all the threads.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body);

}  // namespace dendrix
