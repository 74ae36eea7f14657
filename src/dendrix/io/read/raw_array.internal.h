#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "dendrix/io/read/field_file.internal.h"

namespace dendrix {

// The product of the extents. Throws for an array too large to address.
std::size_t count_of(std::span<const std::size_t> shape);

// Throws if that many values are too many to load at once.
void check_value_count(std::size_t count);

// Where a part of an array lies in C order, counted in values.
struct Part {
  std::size_t start = 0;
  std::size_t count = 0;
};
Part part_of(const ArrayShape& shape, std::span<const std::size_t> leading);

// A part, in C order, of an array stored with its first index fastest, as by Fortran and MATLAB.
Numbers part_of_column_major(const Numbers& values, const ArrayShape& shape,
                             std::span<const std::size_t> leading);

// A number as NumPy describes it.
struct NumberType {
  char kind = 'f';  // 'f' float, 'i' signed, 'u' unsigned or 'b' boolean
  std::size_t bytes = 8;
  bool swapped = false;  // stored in the other byte order than this machine's
};

// `count` numbers, whose bytes `fill` supplies. Throws for a type that is not a real number.
using ByteSource = std::function<void(std::span<char>)>;
Numbers decode_numbers(std::size_t count, NumberType type, const ByteSource& fill);

}  // namespace dendrix
