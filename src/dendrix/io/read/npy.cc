// NumPy's .npy format, versions 1 to 3: a magic string, a Python dictionary, then the raw values.

#include <fmt/format.h>

#include <bit>
#include <fstream>
#include <sstream>
#include <string_view>

#include "dendrix/core/error.h"
#include "dendrix/io/read/raw_array.internal.h"

namespace dendrix {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr std::size_t kLongestHeader = 65'535;

// A stream that starts at the value of `key` in the header's dictionary.
std::istringstream entry(const std::string& header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == std::string::npos) throw Error(fmt::format("its header lacks {}", key));
  return std::istringstream(header.substr(colon + 1));
}

NumberType parse_type(std::istringstream text) {
  char quote = 0;
  char order = 0;
  NumberType type;
  text >> quote >> order >> type.kind >> type.bytes;
  if (!text || quote == '[' || type.bytes == 0 || type.bytes > sizeof(long double)) {
    throw Error("it does not hold real numbers");
  }
  type.swapped = order == (std::endian::native == std::endian::little ? '>' : '<');
  return type;
}

ArrayShape parse_shape(std::istringstream text) {
  ArrayShape shape;
  char mark = 0;
  text >> mark;
  for (std::size_t extent = 0; mark != ')' && text >> extent >> mark;) {
    if (mark == 'L') text >> mark;  // Python 2 wrote long integers
    shape.push_back(extent);
  }
  return shape;
}

class NpyFile final : public FieldFile {
 public:
  explicit NpyFile(const Path& path) : file_(path, std::ios::binary) {
    const std::string header = read_header();
    type_ = parse_type(entry(header, "descr"));
    shape_ = parse_shape(entry(header, "shape"));
    column_major_ = (entry(header, "fortran_order") >> std::ws).peek() == 'T';
    data_start_ = file_.tellg();
    const std::size_t needed = data_start_ + count_of(shape_) * type_.bytes;
    if (const auto size = std::filesystem::file_size(path); size < needed) {
      throw Error(fmt::format("it is cut short, at {} of {} bytes", size, needed));
    }
  }

  std::vector<Variable> variables() override { return {{.name = "", .shape = shape_}}; }

  Numbers read(const Variable& /*variable*/, std::span<const std::size_t> leading) override {
    if (!column_major_) return read_part(part_of(shape_, leading));
    check_value_count(count_of(shape_));
    return part_of_column_major(read_part(part_of(shape_, {})), shape_, leading);
  }

 private:
  void fill(std::span<char> bytes) {
    if (!file_.read(bytes.data(), std::ssize(bytes))) throw Error("it is cut short");
  }

  std::string take(std::size_t count) {
    std::string bytes(count, '\0');
    fill(bytes);
    return bytes;
  }

  std::string read_header() {
    if (take(kMagic.size()) != kMagic) throw Error("it is not a NumPy array");
    const bool first_version = take(2).front() == 1;
    std::size_t length = 0;
    for (int byte = 0; byte < (first_version ? 2 : 4); ++byte) {
      length |= std::size_t{static_cast<unsigned char>(take(1).front())} << (8 * byte);
    }
    if (length > kLongestHeader) throw Error("its header is damaged");
    return take(length);
  }

  Numbers read_part(Part part) {
    file_.seekg(static_cast<std::streamoff>(data_start_ + part.start * type_.bytes));
    return decode_numbers(part.count, type_, [this](std::span<char> bytes) { fill(bytes); });
  }

  std::ifstream file_;
  NumberType type_;
  ArrayShape shape_;
  bool column_major_ = false;
  std::size_t data_start_ = 0;
};

}  // namespace

std::unique_ptr<FieldFile> open_npy(const Path& path) { return std::make_unique<NpyFile>(path); }

}  // namespace dendrix
