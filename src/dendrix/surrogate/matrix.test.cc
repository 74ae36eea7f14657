#include "dendrix/surrogate/matrix.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "dendrix/core/random.h"

namespace dendrix {
namespace {

// Small whole numbers, whose products are exact.
Matrix random_matrix(std::size_t rows, std::size_t columns, Random& random) {
  Matrix matrix(rows, columns);
  for (float& value : matrix.values()) value = random.below(19) - 9.0F;
  return matrix;
}

TEST(Matrix, ProductsMatchTheirDefinitionOnEveryInstructionSet) {
  Random random(1, "matrices");
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const std::size_t size : {1, 6, 17}) {
      const Matrix a = random_matrix(size, size, random);
      const Matrix b = random_matrix(size, 3 * kColumnBlock, random);
      Matrix plain(size, b.columns()), transposed(size, b.columns());
      const Matrix biases = random_matrix(1, b.columns(), random);
      const Matrix gate = random_matrix(size, b.columns(), random);
      Matrix rectified = plain, gated = plain;
      multiply(a, b, plain);
      multiply_and_rectify(a, b, biases, -2, rectified);
      multiply_gated(a, b, gate, gated);
      multiply_transposed(a, b, transposed);
      for (std::size_t i = 0; i < size; ++i) {
        for (std::size_t j = 0; j < b.columns(); ++j) {
          ASSERT_EQ(rectified(i, j), std::max(plain(i, j) + biases(0, j), -2.0F));
          ASSERT_EQ(gated(i, j), gate(i, j) > 0 ? plain(i, j) : 0);
          for (std::size_t k = 0; k < size; ++k) {
            plain(i, j) -= a(i, k) * b(k, j);
            transposed(i, j) -= a(k, i) * b(k, j);
          }
          ASSERT_EQ(plain(i, j), 0);
          ASSERT_EQ(transposed(i, j), 0);
        }
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace dendrix
