// The kernels. Their bodies are in blocks-inl.h, where the host's tests can run them too.

#include "dendrix/solver/cuda/bodies.internal.h"
#include "dendrix/solver/cuda/kernels.internal.h"

namespace dendrix::cuda {
namespace {

template <unsigned kThreads>
struct ThreadBlock {
  __device__ unsigned index() const { return blockIdx.x; }
  __device__ unsigned count() const { return gridDim.x; }
  __device__ unsigned run() const { return blockIdx.y; }
  __device__ unsigned threads() const { return kThreads; }
  __device__ void barrier() const { __syncthreads(); }

  template <class Work>
  DENDRIX_CELL void each_thread(const Work& work) const {
    work(threadIdx.x);
  }
};

// How many threads a multiprocessor should hold at once, which limits each one's registers: the
// most at which ptxas spills next to nothing for sm_90.
template <Family kFamily, class Scalar>
constexpr unsigned kOccupancy =
    sizeof(Scalar) == sizeof(double)                                       ? 512
    : kFamily == Family::kKobayashi2d || kFamily == Family::kKarmaRappel2d ? 1024
                                                                           : 768;

template <Family kFamily, class Scalar>
__global__ void __launch_bounds__(kResidentThreads,
                                  (kOccupancy<kFamily, Scalar> / kResidentThreads))
    resident(const Launch<Scalar> launch) {
  extern __shared__ double shared[];  // one declaration must serve both precisions
  Bodies<Scalar>::template resident<kFamily>(ThreadBlock<kResidentThreads>(), launch,
                                             reinterpret_cast<Scalar*>(shared));
}

template <Family kFamily, class Scalar>
__global__ void __launch_bounds__(kTileThreads, (kOccupancy<kFamily, Scalar> / kTileThreads))
    tiled(const Launch<Scalar> launch) {
  Bodies<Scalar>::template tiled<kFamily>(ThreadBlock<kTileThreads>(), launch);
}

template <class Scalar>
__global__ void __launch_bounds__(kTileThreads) halo(const Launch<Scalar> launch) {
  Bodies<Scalar>::halo(ThreadBlock<kTileThreads>(), launch);
}

template <class Scalar>
__global__ void __launch_bounds__(kTileThreads) finish(const Launch<Scalar> launch) {
  Bodies<Scalar>::finish(ThreadBlock<kTileThreads>(), launch);
}

template <Family kFamily, class Scalar>
const void* address_in_family(Kernel kernel) {
  void (*function)(Launch<Scalar>) = finish<Scalar>;
  if (kernel == Kernel::kResident) function = resident<kFamily, Scalar>;
  if (kernel == Kernel::kTiled) function = tiled<kFamily, Scalar>;
  if (kernel == Kernel::kHalo) function = halo<Scalar>;
  return reinterpret_cast<const void*>(function);
}

}  // namespace

template <class Scalar>
const void* kernel_address(Kernel kernel, Family family) {
  return with_family(family, [&](auto constant) {
    return address_in_family<decltype(constant)::value, Scalar>(kernel);
  });
}

template const void* kernel_address<float>(Kernel, Family);
template const void* kernel_address<double>(Kernel, Family);

}  // namespace dendrix::cuda
