#pragma once

#include <c10/core/InferenceMode.h>

#include <cstddef>
#include <functional>

#include "dendrix/core/parallel.h"

namespace dendrix::neural {

// While it lives, LibTorch on this thread uses no other threads, records gradients and keeps single
// precision, whatever a Python caller that shares the library has set. Only this thread's settings
// change, and they are put back.
//
// Threads come from parallel_for instead, over pieces of work of a fixed size. That scales better
// for small images, and keeps results from depending on the thread count.
class TorchScope {
 public:
  TorchScope();
  ~TorchScope();
  TorchScope(const TorchScope&) = delete;
  TorchScope& operator=(const TorchScope&) = delete;

 private:
  ThreadLimit own_threads_{thread_count()};  // which would otherwise follow OpenMP's down to 1
  c10::InferenceMode gradients_{false};
  c10::impl::ExcludeDispatchKeyGuard no_autocast_{c10::autocast_dispatch_keyset};
  int openmp_threads_;
  int mkl_threads_;
};

// parallel_for, with each call inside a TorchScope.
void torch_parallel_for(std::size_t count, const std::function<void(std::size_t)>& body);

}  // namespace dendrix::neural
