find_package(hwy CONFIG REQUIRED)

# Vectors are at most eight lanes wide, so AVX-512 would add nothing but compile time.
add_compile_definitions("HWY_DISABLED_TARGETS=~(HWY_AVX2|HWY_SSE2|HWY_NEON_WITHOUT_AES|HWY_EMU128|HWY_SCALAR)")
# A fused multiply-add rounds differently, and a seed must give one design on every processor.
add_compile_options(-ffp-contract=off)
dendrix_layer(design USES core LIBRARIES hwy::hwy TEST_LIBRARIES hwy::hwy)
