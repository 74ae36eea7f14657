// VTK's XML image format, and ParaView's list of such files. Writing them here spares loading VTK.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <boost/property_tree/detail/xml_parser_utils.hpp>

#include "dendrix/io/write/formats.internal.h"

namespace dendrix {
namespace {

using boost::property_tree::xml_parser::encode_char_entities;

// `offset` counts from the underscore. Each array follows its own length in bytes.
constexpr std::string_view kArray = R"(
        <DataArray Name="{}" type="{}" format="appended" offset="{}"/>)";
constexpr std::string_view kImageStart = R"(<?xml version="1.0"?>
<VTKFile type="ImageData" version="1.0" byte_order="{order}" header_type="UInt64">
  <ImageData WholeExtent="{extent}" Origin="0 0 0" Spacing="{dx} {dx} {dx}">
    <FieldData>
      <DataArray Name="TimeValue" type="Float64" NumberOfTuples="1" format="ascii">{time}</DataArray>
      <Array Name="dendrix" type="String" NumberOfTuples="1" format="ascii">{record} 0</Array>
    </FieldData>
    <Piece Extent="{extent}">
      <PointData Scalars="{main}">{arrays}
      </PointData>
    </Piece>
  </ImageData>
  <AppendedData encoding="raw">
_)";
constexpr std::string_view kImageEnd = "\n  </AppendedData>\n</VTKFile>\n";

constexpr std::string_view kEntry = R"(
    <DataSet timestep="{}" part="0" file="{}"/>)";
constexpr std::string_view kCollection = R"(<?xml version="1.0"?>
<VTKFile type="Collection" version="1.0">
  <Collection>{}
  </Collection>
</VTKFile>
)";

std::string time_of(const FieldSet& set, std::size_t snapshot) {
  return fmt::format("{:.15g}", set.steps.empty() ? 0 : set.steps[snapshot] * set.dt);
}

std::string image_start(const WriteOrder& order, std::size_t point, std::size_t snapshot) {
  const FieldSet& set = order.set;
  std::string arrays;
  for (std::size_t i = 0; i < order.wanted.size(); ++i) {
    arrays += fmt::format(kArray, encode_char_entities(set.names[order.wanted[i]]),
                          set.double_precision ? "Float64" : "Float32",
                          i * (sizeof(std::uint64_t) + field_bytes(set)));
  }
  const auto [nx, ny, nz] = set.domain.grid;
  const std::string record = record_of(set, {&set.points[point], 1});
  return fmt::format(
      kImageStart,
      fmt::arg("order", std::endian::native == std::endian::little ? "LittleEndian" : "BigEndian"),
      fmt::arg("extent", fmt::format("0 {} 0 {} 0 {}", nx - 1, ny - 1, nz - 1)),
      fmt::arg("dx", set.domain.dx), fmt::arg("time", time_of(set, snapshot)),
      fmt::arg("record", fmt::format("{:d}", fmt::join(record, " "))),  // VTK spells text in codes
      fmt::arg("main", encode_char_entities(set.names[order.wanted.front()])),
      fmt::arg("arrays", arrays));
}

class VtiWriter final : public FieldWriter {
 public:
  VtiWriter(WriteOrder order, bool with_lists) : order_(std::move(order)) {
    images_.add_each_snapshot(
        with_lists ? Path(order_.path).replace_extension(".vti") : order_.path, order_.set);
    if (with_lists) lists_.add_each_point(order_.path, order_.set);
  }

  void write(std::size_t point, std::size_t snapshot, std::span<const AnyField> fields) override {
    std::size_t offset = 0;
    const auto append = [&](std::string_view bytes) {
      images_[point * order_.set.snapshots() + snapshot].write_at(offset, bytes);
      offset += bytes.size();
    };
    append(image_start(order_, point, snapshot));
    const std::uint64_t length = field_bytes(order_.set);
    for (const std::size_t name : order_.wanted) {
      append({reinterpret_cast<const char*>(&length), sizeof(length)});
      append(bytes_of(fields[name]));
    }
    append(kImageEnd);
  }

  void commit(std::span<const NamedArray> /*extras*/) override {
    const std::vector<Path> images = images_.paths();
    const std::size_t snapshots = order_.set.snapshots();
    for (std::size_t point = 0, count = lists_.paths().size(); point < count; ++point) {
      std::string entries;
      for (std::size_t snapshot = 0; snapshot < snapshots; ++snapshot) {
        const std::string name = images[point * snapshots + snapshot].filename();
        entries += fmt::format(kEntry, time_of(order_.set, snapshot), encode_char_entities(name));
      }
      lists_[point].write_at(0, fmt::format(kCollection, entries));
    }
    images_.commit();
    lists_.commit();
  }

  std::vector<Path> paths() const override {
    std::vector<Path> all = lists_.paths();
    for (const Path& image : images_.paths()) all.push_back(image);
    return all;
  }

 private:
  WriteOrder order_;
  FileGroup images_;
  FileGroup lists_;
};

}  // namespace

std::unique_ptr<FieldWriter> write_vti(WriteOrder order) {
  return std::make_unique<VtiWriter>(std::move(order), false);
}

std::unique_ptr<FieldWriter> write_pvd(WriteOrder order) {
  return std::make_unique<VtiWriter>(std::move(order), true);
}

}  // namespace dendrix
