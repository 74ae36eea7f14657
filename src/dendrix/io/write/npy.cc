#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "dendrix/io/write/formats.internal.h"

namespace dendrix {
namespace {

// Version 1.0 of the format. The values start at a multiple of 64 bytes.
std::string npy_header(const FieldSet& set) {
  constexpr std::size_t kPreamble = 10;
  std::string text = fmt::format("{{'descr': '{}f{}', 'fortran_order': False, 'shape': ({}), }}",
                                 std::endian::native == std::endian::little ? '<' : '>',
                                 set.double_precision ? 8 : 4, fmt::join(set.shape(), ", "));
  text.append(63 - (kPreamble + text.size()) % 64, ' ');
  text += '\n';
  return fmt::format("\x93NUMPY\x01{}{}{}{}", '\0', static_cast<char>(text.size() % 256),
                     static_cast<char>(text.size() / 256), text);
}

class NpyWriter final : public FieldWriter {
 public:
  explicit NpyWriter(WriteOrder order)
      : order_(std::move(order)), file_(order_.path), header_(npy_header(order_.set)) {}

  void write(std::size_t point, std::size_t snapshot, std::span<const AnyField> fields) override {
    const std::size_t frame = point * order_.set.snapshots() + snapshot;
    file_.write_at(header_.size() + frame * field_bytes(order_.set),
                   bytes_of(fields[order_.wanted.front()]));
  }

  void commit(std::span<const NamedArray> /*extras*/) override {
    file_.write_at(0, header_);
    file_.commit();
  }

  std::vector<Path> paths() const override { return {order_.path}; }

 private:
  WriteOrder order_;
  AtomicFile file_;
  std::string header_;
};

}  // namespace

std::unique_ptr<FieldWriter> write_npy(WriteOrder order) {
  return std::make_unique<NpyWriter>(std::move(order));
}

}  // namespace dendrix
