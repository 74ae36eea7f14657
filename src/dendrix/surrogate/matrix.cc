#include "dendrix/surrogate/matrix.h"

#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dendrix/surrogate/matrix.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dendrix::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using ProductTag = hn::CappedTag<float, kColumnBlock / 2>;
using ProductVec = hn::Vec<ProductTag>;

// Each turns the sums at a row and column into what is stored. A second pass over the product would
// take nearly as long as the first.
struct Plain {
  ProductVec operator()(ProductVec sums, std::size_t, std::size_t) const { return sums; }
};

struct Rectified {
  ProductVec operator()(ProductVec sums, std::size_t, std::size_t column) const {
    return hn::Max(hn::Set(ProductTag(), least),
                   hn::Add(sums, hn::LoadU(ProductTag(), biases + column)));
  }
  const float* biases;
  float least;
};

struct Gated {
  ProductVec operator()(ProductVec sums, std::size_t row, std::size_t column) const {
    const ProductVec open = hn::LoadU(ProductTag(), gate + row * columns + column);
    return hn::IfThenElseZero(hn::Gt(open, hn::Zero(ProductTag())), sums);
  }
  const float* gate;
  std::size_t columns;
};

// Element (i, k) of a left factor is values[i * row_step + k * inner_step].
struct LeftFactor {
  const float* values;
  std::size_t row_step;
  std::size_t inner_step;
};

// Rows of the product from `row` on, two vectors at a time, summed in registers.
template <std::size_t kRows, class Finish>
void multiply_rows(const LeftFactor a, const Matrix& b, const Finish finish, std::size_t row,
                   float* product) {
  const ProductTag tag;
  const std::size_t lanes = hn::Lanes(tag);
  const std::size_t columns = b.columns();
  for (std::size_t column = 0; column < columns; column += 2 * lanes) {
    ProductVec sums[kRows][2];
    for (auto& sum : sums) sum[0] = sum[1] = hn::Zero(tag);
    const float* left = a.values + row * a.row_step;
    const float* right = b.values().data() + column;
    for (std::size_t k = 0; k < b.rows(); ++k, left += a.inner_step, right += columns) {
      const auto first = hn::LoadU(tag, right);
      const auto second = hn::LoadU(tag, right + lanes);
      for (std::size_t i = 0; i < kRows; ++i) {
        const auto factor = hn::Set(tag, left[i * a.row_step]);
        sums[i][0] = hn::MulAdd(factor, first, sums[i][0]);
        sums[i][1] = hn::MulAdd(factor, second, sums[i][1]);
      }
    }
    for (std::size_t i = 0; i < kRows; ++i) {
      float* const out = product + (row + i) * columns + column;
      hn::StoreU(finish(sums[i][0], row + i, column), tag, out);
      hn::StoreU(finish(sums[i][1], row + i, column + lanes), tag, out + lanes);
    }
  }
}

template <class Finish>
void multiply_all(const LeftFactor& a, const Matrix& b, const Finish& finish, Matrix& product) {
  assert(b.columns() % kColumnBlock == 0 && product.columns() == b.columns());
  constexpr std::size_t kRows = 6;  // twelve sums, with their three operands, fill AVX2's registers
  std::size_t row = 0;
  for (; row + kRows <= product.rows(); row += kRows) {
    multiply_rows<kRows>(a, b, finish, row, product.values().data());
  }
  for (; row < product.rows(); ++row) multiply_rows<1>(a, b, finish, row, product.values().data());
}

LeftFactor as_it_is(const Matrix& a) { return {a.values().data(), a.columns(), 1}; }

void plain_product(const Matrix& a, const Matrix& b, Matrix& product) {
  multiply_all(as_it_is(a), b, Plain(), product);
}

void transposed_product(const Matrix& a, const Matrix& b, Matrix& product) {
  multiply_all({a.values().data(), 1, a.columns()}, b, Plain(), product);
}

void rectified_product(const Matrix& a, const Matrix& b, const Matrix& biases, float least,
                       Matrix& product) {
  multiply_all(as_it_is(a), b, Rectified{biases.values().data(), least}, product);
}

void gated_product(const Matrix& a, const Matrix& b, const Matrix& gate, Matrix& product) {
  multiply_all(as_it_is(a), b, Gated{gate.values().data(), gate.columns()}, product);
}

}  // namespace dendrix::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dendrix {

HWY_EXPORT(plain_product);
HWY_EXPORT(transposed_product);
HWY_EXPORT(rectified_product);
HWY_EXPORT(gated_product);

void multiply(const Matrix& a, const Matrix& b, Matrix& product) {
  assert(a.columns() == b.rows() && a.rows() == product.rows());
  HWY_DYNAMIC_DISPATCH(plain_product)(a, b, product);
}

void multiply_transposed(const Matrix& a, const Matrix& b, Matrix& product) {
  assert(a.rows() == b.rows() && a.columns() == product.rows());
  HWY_DYNAMIC_DISPATCH(transposed_product)(a, b, product);
}

void multiply_and_rectify(const Matrix& a, const Matrix& b, const Matrix& biases, float least,
                          Matrix& product) {
  assert(a.columns() == b.rows() && a.rows() == product.rows());
  assert(biases.values().size() == b.columns());
  HWY_DYNAMIC_DISPATCH(rectified_product)(a, b, biases, least, product);
}

void multiply_gated(const Matrix& a, const Matrix& b, const Matrix& gate, Matrix& product) {
  assert(a.columns() == b.rows() && a.rows() == product.rows());
  assert(gate.rows() == product.rows() && gate.columns() == product.columns());
  HWY_DYNAMIC_DISPATCH(gated_product)(a, b, gate, product);
}

}  // namespace dendrix
#endif
