#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "dendrix/core/error.h"
#include "dendrix/io/read/raw_array.internal.h"

namespace dendrix {
namespace {

template <typename Number>
std::vector<double> decode_as(std::span<const char> bytes, bool swapped) {
  std::vector<double> values(bytes.size() / sizeof(Number));
  for (std::size_t i = 0; i < values.size(); ++i) {
    std::array<char, sizeof(Number)> word{};
    std::copy_n(&bytes[i * word.size()], word.size(), word.begin());
    if (swapped) std::ranges::reverse(word);
    values[i] = static_cast<double>(std::bit_cast<Number>(word));
  }
  return values;
}

// Decodes with the first of the given types that has the right width.
template <typename Number, typename... Wider>
std::vector<double> decode_by_width(std::span<const char> bytes, NumberType type) {
  if (type.bytes == sizeof(Number)) return decode_as<Number>(bytes, type.swapped);
  if constexpr (sizeof...(Wider) > 0) {
    return decode_by_width<Wider...>(bytes, type);
  } else {
    throw Error(fmt::format("it holds numbers of {} bytes", type.bytes));
  }
}

}  // namespace

std::size_t count_of(std::span<const std::size_t> shape) {
  constexpr std::size_t kMostValues = std::size_t{1} << 56U;
  std::size_t count = 1;
  for (const std::size_t extent : shape) {
    if (extent != 0 && count > kMostValues / extent) throw Error("its shape is absurd");
    count *= extent;
  }
  return count;
}

void check_value_count(std::size_t count) {
  constexpr std::size_t kMostValues = std::size_t{1} << 28U;
  if (count > kMostValues) {
    throw Error(fmt::format("it has {} values; the limit is {}", count, kMostValues));
  }
}

Part part_of(const ArrayShape& shape, std::span<const std::size_t> leading) {
  std::size_t index = 0;
  for (std::size_t axis = 0; axis < leading.size(); ++axis) {
    index = index * shape[axis] + leading[axis];
  }
  const std::size_t count = count_of(std::span(shape).subspan(leading.size()));
  return {.start = index * count, .count = count};
}

std::vector<double> part_of_column_major(std::span<const double> values, const ArrayShape& shape,
                                         std::span<const std::size_t> leading) {
  const Part part = part_of(shape, leading);
  std::vector<double> ordered(part.count);
  for (std::size_t i = 0; i < part.count; ++i) {
    // Reversing the digits of the place in C order gives the place in Fortran order.
    std::size_t rest = part.start + i;
    std::size_t place = 0;
    for (std::size_t axis = shape.size(); axis-- > 0; rest /= shape[axis]) {
      place = place * shape[axis] + rest % shape[axis];
    }
    ordered[i] = values[place];
  }
  return ordered;
}

std::vector<double> decode_numbers(std::span<const char> bytes, NumberType type) {
  switch (type.kind) {
    case 'f':
      return decode_by_width<_Float16, float, double, long double>(bytes, type);
    case 'i':
      return decode_by_width<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(bytes, type);
    case 'u':
    case 'b':
      return decode_by_width<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(bytes,
                                                                                        type);
    default:
      throw Error("it does not hold real numbers");
  }
}

}  // namespace dendrix
