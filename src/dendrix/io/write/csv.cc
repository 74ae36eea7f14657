#include <fmt/compile.h>
#include <fmt/format.h>

#include "dendrix/io/write/formats.internal.h"

namespace dendrix {
namespace {

// One line for each y, from y = 0. In 3D the slices follow one another.
template <class Real>
void write_matrix(const AtomicFile& file, const BasicField<Real>& field) {
  constexpr std::size_t kBlockBytes = 1 << 20;
  fmt::memory_buffer block;
  std::size_t offset = 0;
  for (std::size_t i = 0; i < field.size(); ++i) {
    fmt::format_to(fmt::appender(block), FMT_COMPILE("{}"), field[i]);
    block.push_back((i + 1) % field.grid().nx == 0 ? '\n' : ',');
    if (block.size() < kBlockBytes && i + 1 < field.size()) continue;
    file.write_at(offset, {block.data(), block.size()});
    offset += block.size();
    block.clear();
  }
}

class MatrixWriter final : public FieldWriter {
 public:
  explicit MatrixWriter(WriteOrder order) : order_(std::move(order)) {
    files_.add_each_snapshot(order_.path, order_.set);
  }

  void write(std::size_t point, std::size_t snapshot, std::span<const AnyField> fields) override {
    const AtomicFile& file = files_[point * order_.set.snapshots() + snapshot];
    std::visit([&](const auto& field) { write_matrix(file, field); },
               fields[order_.wanted.front()]);
  }

  void commit(std::span<const NamedArray> /*extras*/) override { files_.commit(); }
  std::vector<Path> paths() const override { return files_.paths(); }

 private:
  WriteOrder order_;
  FileGroup files_;
};

}  // namespace

std::unique_ptr<FieldWriter> write_csv(WriteOrder order) {
  return std::make_unique<MatrixWriter>(std::move(order));
}

}  // namespace dendrix
