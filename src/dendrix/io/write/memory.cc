#include "dendrix/core/memory.h"

#include <fmt/format.h>

#include <algorithm>

#include "dendrix/io/write/formats.internal.h"

namespace dendrix {
namespace {

class MemoryWriter final : public FieldWriter {
 public:
  MemoryWriter(std::vector<NamedArray>& arrays, const FieldSet& set)
      : arrays_(arrays), snapshots_(set.snapshots()) {
    const std::size_t frames = set.points.size() * snapshots_;
    require_memory(static_cast<double>(field_bytes(set)) * frames * set.names.size(),
                   fmt::format("keeping {} snapshots of {}", frames, set.domain.grid.describe()));
    const std::size_t count = frames * set.domain.grid.cells();
    arrays_.clear();
    for (const std::string& name : set.names) {
      NamedArray& array = arrays_.emplace_back(name, set.shape());
      if (set.double_precision) {
        array.values = std::vector<double>(count);
      } else {
        array.values = std::vector<float>(count);
      }
    }
    std::ranges::move(coordinates_of(set), std::back_inserter(arrays_));
  }

  void write(std::size_t point, std::size_t snapshot, std::span<const AnyField> fields) override {
    const auto copy = [&](const auto& field, auto& values) {
      std::ranges::copy(field, &values[(point * snapshots_ + snapshot) * field.size()]);
    };
    for (std::size_t i = 0; i < fields.size(); ++i) std::visit(copy, fields[i], arrays_[i].values);
  }

  void commit(std::span<const NamedArray> extras) override {
    arrays_.insert(arrays_.end(), extras.begin(), extras.end());
  }

  std::vector<Path> paths() const override { return {}; }

 private:
  std::vector<NamedArray>& arrays_;
  std::size_t snapshots_;
};

}  // namespace

std::unique_ptr<FieldWriter> open_memory_writer(std::vector<NamedArray>& arrays,
                                                const FieldSet& set) {
  return std::make_unique<MemoryWriter>(arrays, set);
}

}  // namespace dendrix
