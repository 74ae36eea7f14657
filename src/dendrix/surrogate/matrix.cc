#include "dendrix/surrogate/matrix.h"

#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dendrix/surrogate/matrix.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dendrix::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Rows of the product, two vectors at a time, summed in registers. Element (i, k) of the left
// factor is a[i * row_step + k * inner_step].
template <std::size_t kRows>
void multiply_rows(const float* a, std::size_t row_step, std::size_t inner_step, const Matrix& b,
                   float* product) {
  const hn::CappedTag<float, kColumnBlock / 2> tag;
  const std::size_t lanes = hn::Lanes(tag);
  const std::size_t columns = b.columns();
  for (std::size_t column = 0; column < columns; column += 2 * lanes) {
    hn::Vec<decltype(tag)> sums[kRows][2];
    for (auto& sum : sums) sum[0] = sum[1] = hn::Zero(tag);
    const float* right = b.values().data() + column;
    for (std::size_t k = 0; k < b.rows(); ++k, right += columns) {
      const auto first = hn::LoadU(tag, right);
      const auto second = hn::LoadU(tag, right + lanes);
      for (std::size_t i = 0; i < kRows; ++i) {
        const auto left = hn::Set(tag, a[i * row_step + k * inner_step]);
        sums[i][0] = hn::MulAdd(left, first, sums[i][0]);
        sums[i][1] = hn::MulAdd(left, second, sums[i][1]);
      }
    }
    for (std::size_t i = 0; i < kRows; ++i) {
      hn::StoreU(sums[i][0], tag, product + i * columns + column);
      hn::StoreU(sums[i][1], tag, product + i * columns + column + lanes);
    }
  }
}

void multiply_strided(const float* a, std::size_t row_step, std::size_t inner_step, const Matrix& b,
                      Matrix& product) {
  assert(b.columns() % kColumnBlock == 0 && product.columns() == b.columns());
  constexpr std::size_t kRows = 6;  // twelve sums, with their three operands, fill AVX2's registers
  std::size_t row = 0;
  for (; row + kRows <= product.rows(); row += kRows) {
    multiply_rows<kRows>(a + row * row_step, row_step, inner_step, b, product.row(row).data());
  }
  for (; row < product.rows(); ++row) {
    multiply_rows<1>(a + row * row_step, row_step, inner_step, b, product.row(row).data());
  }
}

}  // namespace dendrix::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dendrix {

HWY_EXPORT(multiply_strided);

void multiply(const Matrix& a, const Matrix& b, Matrix& product) {
  assert(a.columns() == b.rows() && a.rows() == product.rows());
  HWY_DYNAMIC_DISPATCH(multiply_strided)(a.values().data(), a.columns(), 1, b, product);
}

void multiply_transposed(const Matrix& a, const Matrix& b, Matrix& product) {
  assert(a.rows() == b.rows() && a.columns() == product.rows());
  HWY_DYNAMIC_DISPATCH(multiply_strided)(a.values().data(), 1, a.columns(), b, product);
}

}  // namespace dendrix
#endif
