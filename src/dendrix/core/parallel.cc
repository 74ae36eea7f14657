#include "dendrix/core/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>

#include "dendrix/core/keys.h"

// Declared here because gcc's omp.h has attributes that clang-tidy cannot parse.
extern "C" int omp_get_max_threads();

namespace dendrix {
namespace {

thread_local int limit = 0;

}  // namespace

int thread_count() { return limit > 0 ? limit : omp_get_max_threads(); }

ThreadLimit::ThreadLimit(int threads) : previous_(limit) {
  if (threads != 0) limit = read_whole("threads", threads, 1, kMaxThreads);
}

ThreadLimit::~ThreadLimit() { limit = previous_; }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  const int threads = count < 2 ? 1 : std::min<std::size_t>(thread_count(), count);
  if (threads == 1) {
    for (std::size_t index = 0; index < count; ++index) body(index);
    return;
  }
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
#pragma omp parallel num_threads(threads)
  try {
    const ThreadLimit alone(1);
    for (std::size_t index = next++; index < count && !failed; index = next++) body(index);
  } catch (...) {
    if (!failed.exchange(true)) failure = std::current_exception();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace dendrix
