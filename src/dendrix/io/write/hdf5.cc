#include <algorithm>

#include "dendrix/core/version.h"
#include "dendrix/io/write/formats.internal.h"

namespace dendrix {
namespace {

// A slash makes a group, and parameters G and G/V cannot both be had so. The second is then G∕V.
std::string dataset_name(std::string name, std::span<const NamedArray> arrays) {
  for (std::size_t slash = name.find('/'); slash != std::string::npos;
       slash = name.find('/', slash + 1)) {
    if (std::ranges::count(arrays, name.substr(0, slash), &NamedArray::name) > 0) {
      name.replace(slash, 1, "∕");
    }
  }
  return name;
}

class Hdf5Writer final : public FieldWriter {
 public:
  explicit Hdf5Writer(WriteOrder order)
      : order_(std::move(order)), archive_(order_.path, Seal::kNo) {
    const FieldSet& set = order_.set;
    archive_.write_attribute("version", std::string(version()));
    archive_.write_attribute("settings", to_toml(set.settings));
    for (const std::size_t name : order_.wanted) {
      if (set.double_precision) {
        archive_.reserve<double>(set.names[name], set.shape());
      } else {
        archive_.reserve<float>(set.names[name], set.shape());
      }
    }
    write_arrays(coordinates_of(set));
  }

  void write(std::size_t point, std::size_t snapshot, std::span<const AnyField> fields) override {
    ArrayShape leading;
    if (order_.set.has_point_axis) leading.push_back(point);
    if (!order_.set.steps.empty()) leading.push_back(snapshot);
    for (const std::size_t name : order_.wanted) {
      std::visit(
          [&](const auto& field) {
            archive_.write_part(order_.set.names[name], leading, field.data());
          },
          fields[name]);
    }
  }

  void commit(std::span<const NamedArray> extras) override {
    write_arrays(extras);
    archive_.commit();
  }

  std::vector<Path> paths() const override { return {order_.path}; }

 private:
  void write_arrays(std::span<const NamedArray> arrays) {
    for (const NamedArray& array : arrays) {
      const std::string name = dataset_name(array.name, arrays);
      std::visit([&](const auto& values) { archive_.write(name, values.data(), array.shape); },
                 array.values);
    }
  }

  WriteOrder order_;
  ArchiveWriter archive_;
};

}  // namespace

std::unique_ptr<FieldWriter> write_hdf5(WriteOrder order) {
  return std::make_unique<Hdf5Writer>(std::move(order));
}

}  // namespace dendrix
