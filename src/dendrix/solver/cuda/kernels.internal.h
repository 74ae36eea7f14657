#pragma once

#include "dendrix/solver/cuda/launch.internal.h"

namespace dendrix::cuda {

// For cudaLaunchKernel. Every kernel takes one Launch<Scalar>.
template <class Scalar>
const void* kernel_address(Kernel kernel, Family family);

}  // namespace dendrix::cuda
