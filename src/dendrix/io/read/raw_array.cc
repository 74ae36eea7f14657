#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "dendrix/core/error.h"
#include "dendrix/io/read/raw_array.internal.h"

namespace dendrix {
namespace {

template <typename Number>
Numbers decode_as(std::size_t count, bool swapped, const ByteSource& fill) {
  std::vector<Number> values(count);
  const std::span bytes(reinterpret_cast<char*>(values.data()), count * sizeof(Number));
  fill(bytes);
  for (std::size_t i = 0; swapped && i < count; ++i) {
    std::ranges::reverse(bytes.subspan(i * sizeof(Number), sizeof(Number)));
  }
  if constexpr (std::is_same_v<Number, float> || std::is_same_v<Number, double>) {
    return values;
  } else {
    return std::vector<double>(values.begin(), values.end());
  }
}

// Decodes with the first of the given types that has the right width.
template <typename Number, typename... Wider>
Numbers decode_by_width(std::size_t count, NumberType type, const ByteSource& fill) {
  if (type.bytes == sizeof(Number)) return decode_as<Number>(count, type.swapped, fill);
  if constexpr (sizeof...(Wider) > 0) {
    return decode_by_width<Wider...>(count, type, fill);
  } else {
    throw Error(fmt::format("it holds numbers of {} bytes", type.bytes));
  }
}

// The place in Fortran order of a place in C order: its digits, reversed.
std::size_t column_major_place(std::size_t place, std::span<const std::size_t> shape) {
  std::size_t reversed = 0;
  for (std::size_t axis = shape.size(); axis-- > 0; place /= shape[axis]) {
    reversed = reversed * shape[axis] + place % shape[axis];
  }
  return reversed;
}

template <typename Real>
std::vector<Real> reorder(const std::vector<Real>& values, const ArrayShape& shape, Part part) {
  constexpr std::size_t kRowsAtOnce = 16;  // which share cache lines of `values`
  const std::size_t width = shape.back(), stride = values.size() / width;
  std::vector<std::pair<std::size_t, std::size_t>> starts;  // of each row, before and after
  for (std::size_t place = 0; place < part.count; place += width) {
    starts.emplace_back(column_major_place(part.start + place, shape), place);
  }
  std::ranges::sort(starts);
  std::vector<Real> ordered(part.count);
  for (std::size_t first = 0; first < starts.size(); first += kRowsAtOnce) {
    const std::span rows(&starts[first], std::min(kRowsAtOnce, starts.size() - first));
    for (std::size_t x = 0; x < width; ++x) {
      for (const auto& [from, to] : rows) ordered[to + x] = values[from + x * stride];
    }
  }
  return ordered;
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

Numbers part_of_column_major(const Numbers& values, const ArrayShape& shape,
                             std::span<const std::size_t> leading) {
  return std::visit(
      [&](const auto& all) -> Numbers { return reorder(all, shape, part_of(shape, leading)); },
      values);
}

Numbers decode_numbers(std::size_t count, NumberType type, const ByteSource& fill) {
  switch (type.kind) {
    case 'f':
      return decode_by_width<_Float16, float, double, long double>(count, type, fill);
    case 'i':
      return decode_by_width<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(count, type,
                                                                                    fill);
    case 'u':
    case 'b':
      return decode_by_width<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(count, type,
                                                                                        fill);
    default:
      throw Error("it does not hold real numbers");
  }
}

}  // namespace dendrix
