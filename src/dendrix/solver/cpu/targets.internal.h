#pragma once

// The instruction sets that the kernels are compiled for: AVX-512, AVX2 and SSE2 on x86, and NEON
// on Arm. Vectors of unknown length have no operators, and the other sets add nothing that we use.
// Include this before any header of Highway.
#define HWY_DISABLED_TARGETS                                                                       \
  (HWY_AVX10_2 | HWY_AVX3_SPR | HWY_AVX3_ZEN4 | HWY_AVX3_DL | HWY_SSE4 | HWY_SSSE3 | HWY_ALL_SVE | \
   HWY_NEON_BF16 | HWY_RVV)
