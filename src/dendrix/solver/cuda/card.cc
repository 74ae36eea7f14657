// Every call of the CUDA runtime.

#include <cuda_runtime_api.h>

#include "dendrix/core/error.h"
#include "dendrix/solver/cuda/gpu.internal.h"
#include "dendrix/solver/cuda/kernels.internal.h"

namespace dendrix::cuda {
namespace {

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  throw Error(std::string("CUDA failed to ") + action + ": " + cudaGetErrorString(status));
}

int current_device() {
  int device = 0;
  check(cudaGetDevice(&device), "find the current GPU");
  return device;
}

int attribute(cudaDeviceAttr which) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, which, current_device()), "describe the GPU");
  return value;
}

std::string version_text(int version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

// Empty if there is none.
std::string obstacle() {
  int driver = 0;
  check(cudaDriverGetVersion(&driver), "read the driver's version");
  if (driver == 0) return "no NVIDIA driver is installed";

  int devices = 0;
  cudaError_t status = cudaGetDeviceCount(&devices);
  if (status == cudaErrorInsufficientDriver) {
    return "the NVIDIA driver supports CUDA " + version_text(driver) + ", and this build needs " +
           version_text(CUDART_VERSION);
  }
  if (status != cudaSuccess) return cudaGetErrorString(status);

  cudaFuncAttributes unused{};
  status = cudaFuncGetAttributes(&unused, kernel_address<float>(Kernel::kFinish, Family{}));
  if (status == cudaSuccess) return {};
  const int architecture = 10 * attribute(cudaDevAttrComputeCapabilityMajor) +
                           attribute(cudaDevAttrComputeCapabilityMinor);
  return "the kernels do not load on this GPU, whose architecture is " +
         std::to_string(architecture) + ": " + cudaGetErrorString(status) + " (see docs/cuda.md)";
}

// Uses only the default stream, which keeps calls in order.
class Card final : public Gpu {
 public:
  Card() {
    if (const std::string cause = obstacle(); !cause.empty()) {
      throw InputError("simulation.device = \"cuda\": CUDA cannot be used here: " + cause +
                       ". \"cpu\" needs no GPU");
    }
  }

  std::string name() const override {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, current_device()), "describe the GPU");
    return properties.name;
  }

  std::size_t free_bytes() const override {
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "measure the GPU's free memory");
    return free;
  }

  std::size_t shared_bytes() const override {
    return attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  }

  std::shared_ptr<void> allocate_zeroed(std::size_t bytes) const override {
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes), "allocate memory on the GPU");
    // Freeing fails only with the error of a kernel, which the download after it has thrown.
    std::shared_ptr<void> owner(memory, cudaFree);
    check(cudaMemset(memory, 0, bytes), "clear memory on the GPU");
    return owner;
  }

  void upload(void* to, const void* from, std::size_t bytes) const override {
    check(cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice), "copy to the GPU");
  }

  void download(void* to, const void* from, std::size_t bytes) const override {
    check(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost), "run a kernel or copy its results");
  }

  void launch(Kernel kernel, Family family, const Shape& shape,
              const Launch<float>& arguments) const override {
    start(kernel, family, shape, arguments);
  }

  void launch(Kernel kernel, Family family, const Shape& shape,
              const Launch<double>& arguments) const override {
    start(kernel, family, shape, arguments);
  }

 private:
  template <class Scalar>
  void start(Kernel kernel, Family family, const Shape& shape, Launch<Scalar> arguments) const {
    const void* function = kernel_address<Scalar>(kernel, family);
    if (shape.shared_bytes > 0) {
      // More than 48 KB must be asked for. Always the most, as threads share the setting.
      check(cudaFuncSetAttribute(function, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                 static_cast<int>(shared_bytes())),
            "reserve shared memory");
    }
    void* addresses[] = {&arguments};
    check(cudaLaunchKernel(function, dim3(shape.blocks, shape.runs), dim3(shape.threads), addresses,
                           shape.shared_bytes, nullptr),
          "launch a kernel");
  }
};

}  // namespace

const Gpu& card() {
  static const Card kCard;
  return kCard;
}

double card_bandwidth() {
  const double transfers = 2e3 * attribute(cudaDevAttrMemoryClockRate);  // in kHz, on both edges
  return transfers * attribute(cudaDevAttrGlobalMemoryBusWidth) / 8;
}

}  // namespace dendrix::cuda
