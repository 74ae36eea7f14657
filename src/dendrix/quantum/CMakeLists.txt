find_package(hwy CONFIG REQUIRED)

# The kernels are compiled for AVX-512, AVX2 and the baseline; the tests run each that they can.
add_compile_definitions("HWY_DISABLED_TARGETS=~(HWY_AVX3|HWY_AVX2|HWY_SSE2|HWY_NEON_WITHOUT_AES|HWY_EMU128|HWY_SCALAR)")
dendrix_layer(quantum USES core LIBRARIES hwy::hwy TEST_LIBRARIES hwy::hwy)
