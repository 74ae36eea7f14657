#include <ATen/Parallel.h>

#include "dendrix/surrogate/neural/scope.internal.h"

// at::set_num_threads changes the whole process; these two, which it calls, only this thread.
extern "C" void omp_set_num_threads(int threads);
extern "C" int MKL_Set_Num_Threads_Local(int threads);  // NOLINT(readability-identifier-naming)

namespace dendrix::neural {

// LibTorch sets both counts when a thread first asks for one, so that must come first.
TorchScope::TorchScope()
    : openmp_threads_(at::get_num_threads()), mkl_threads_(MKL_Set_Num_Threads_Local(1)) {
  omp_set_num_threads(1);
}

TorchScope::~TorchScope() {
  MKL_Set_Num_Threads_Local(mkl_threads_);
  omp_set_num_threads(openmp_threads_);
}

void torch_parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  parallel_for(count, [&](std::size_t index) {
    const TorchScope scope;
    body(index);
  });
}

}  // namespace dendrix::neural
