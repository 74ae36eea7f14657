#include "dendrix/io/archive.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <highfive/highfive.hpp>
#include <map>
#include <optional>
#include <system_error>
#include <utility>

#include "dendrix/core/error.h"
#include "dendrix/io/hdf5.internal.h"
#include "dendrix/io/seal.internal.h"
#include "dendrix/io/write/hdf5_driver.internal.h"

namespace dendrix {
namespace {

// Runs `action` alone and in silence, and turns HDF5's errors into ours.
template <class Action>
auto with_hdf5(std::string_view verb, const Path& path, Action action) {
  const Hdf5Turn turn;
  try {
    return action();
  } catch (const HighFive::Exception& error) {
    throw Error(fmt::format("cannot {} {}: {}", verb, path.string(), error.what()));
  }
}

struct SealBlock {
  static void apply(hid_t creation_properties) {
    H5Pset_userblock(creation_properties, kSealBytes);
  }
};

}  // namespace

ArrayShape array_shape(const Grid& grid) {
  ArrayShape shape{static_cast<std::size_t>(grid.ny), static_cast<std::size_t>(grid.nx)};
  if (grid.rank() == 3) shape.insert(shape.begin(), grid.nz);
  return shape;
}

Grid grid_of(const ArrayShape& shape) {
  const auto is_side = [](std::size_t side) { return side > 0 && std::in_range<int>(side); };
  if ((shape.size() != 2 && shape.size() != 3) || !std::ranges::all_of(shape, is_side)) {
    throw Error(fmt::format("an array of shape {} is not a 2D or 3D field", shape));
  }
  const auto from_end = [&](std::size_t axis) { return static_cast<int>(shape.rbegin()[axis]); };
  return {from_end(0), from_end(1), shape.size() == 3 ? from_end(2) : 1};
}

HighFive::Selection select_part(const HighFive::DataSet& dataset,
                                std::span<const std::size_t> leading) {
  ArrayShape extent = dataset.getDimensions();
  std::fill_n(extent.begin(), leading.size(), 1);
  ArrayShape start(leading.begin(), leading.end());
  start.resize(extent.size(), 0);
  return dataset.select(start, extent);
}

struct ArchiveWriter::State {
  State(const Path& path, Seal wanted) : atomic(path), seal(wanted) {}
  ~State() {
    const Hdf5Turn turn;
    reserved.clear();
    file.reset();
  }

  AtomicFile atomic;
  Seal seal;
  std::optional<HighFive::File> file;
  std::map<std::string, HighFive::DataSet> reserved;  // opening one costs more than a small part
  int failure = 0;                                    // the errno of the first write that failed

  template <class Action>
  void change(Action action) {
    with_hdf5("write", atomic.path(), [&] {
      ForgivingDriver::take_failure();  // of a file that was given up
      if (failure == 0) action();
      if (failure == 0) failure = ForgivingDriver::take_failure();
      if (failure != 0) throw HighFive::FileException(std::generic_category().message(failure));
    });
  }
};

ArchiveWriter::ArchiveWriter(const Path& path, Seal seal)
    : state_(std::make_unique<State>(path, seal)) {
  state_->change([&] {
    HighFive::FileCreateProps layout;
    if (seal == Seal::kYes) layout.add(SealBlock());
    HighFive::FileAccessProps access;
    access.add(ForgivingDriver());
    state_->file.emplace(state_->atomic.temporary().string(), HighFive::File::Truncate, layout,
                         access);
  });
}

ArchiveWriter::~ArchiveWriter() = default;

template <class T>
void ArchiveWriter::write(const std::string& name, const T* values, const ArrayShape& shape) {
  state_->change(
      [&] { state_->file->createDataSet<T>(name, HighFive::DataSpace(shape)).write_raw(values); });
}

void ArchiveWriter::write_field(const std::string& name, const Field& field) {
  write(name, field.data(), array_shape(field.grid()));
}

void ArchiveWriter::write_value(const std::string& name, const Value& value) {
  state_->change([&] { state_->file->createDataSet(name, to_json(value)); });
}

void ArchiveWriter::write_attribute(const std::string& name, const std::string& text) {
  state_->change([&] { state_->file->createAttribute(name, text); });
}

template <class T>
void ArchiveWriter::reserve(const std::string& name, const ArrayShape& shape) {
  state_->change([&] {
    state_->reserved.emplace(name,
                             state_->file->createDataSet<T>(name, HighFive::DataSpace(shape)));
  });
}

template <class T>
void ArchiveWriter::write_part(const std::string& name, const ArrayShape& leading,
                               const T* values) {
  state_->change([&] { select_part(state_->reserved.at(name), leading).write_raw(values); });
}

void ArchiveWriter::commit(Sync sync) {
  state_->change([&] {
    state_->reserved.clear();
    state_->file->flush();
    state_->file.reset();
  });
  if (state_->seal == Seal::kYes) write_seal(state_->atomic);
  state_->atomic.commit(sync);
}

struct ArchiveReader::State {
  Path path;
  std::optional<HighFive::File> file;
};

ArchiveReader::ArchiveReader(const Path& path) : state_(std::make_unique<State>()) {
  state_->path = path;
  check_seal(path);
  with_hdf5("read", path, [&] { state_->file.emplace(path.string(), HighFive::File::ReadOnly); });
}

ArchiveReader::~ArchiveReader() {
  const Hdf5Turn turn;
  state_->file.reset();
}

bool ArchiveReader::has(const std::string& name) const {
  return with_hdf5("read", state_->path, [&] { return state_->file->exist(name); });
}

ArrayShape ArchiveReader::shape(const std::string& name) const {
  return with_hdf5("read", state_->path,
                   [&] { return state_->file->getDataSet(name).getDimensions(); });
}

template <class T>
std::vector<T> ArchiveReader::read(const std::string& name) const {
  return with_hdf5("read", state_->path, [&] {
    const HighFive::DataSet dataset = state_->file->getDataSet(name);
    constexpr std::size_t kBestCompression = 1032;  // of zlib
    if (dataset.getElementCount() / kBestCompression > dataset.getStorageSize()) {
      throw HighFive::DataSetException(name + " has a shape but not its values");
    }
    std::vector<T> values(dataset.getElementCount());
    dataset.read_raw(values.data());
    return values;
  });
}

Field ArchiveReader::read_field(const std::string& name) const {
  return {grid_of(shape(name)), read<float>(name)};
}

Value ArchiveReader::read_value(const std::string& name) const {
  return parse_json(with_hdf5("read", state_->path,
                              [&] { return state_->file->getDataSet(name).read<std::string>(); }));
}

template void ArchiveWriter::write(const std::string&, const float*, const ArrayShape&);
template void ArchiveWriter::write(const std::string&, const double*, const ArrayShape&);
template void ArchiveWriter::write(const std::string&, const std::int32_t*, const ArrayShape&);
template void ArchiveWriter::write(const std::string&, const std::uint8_t*, const ArrayShape&);
template void ArchiveWriter::reserve<float>(const std::string&, const ArrayShape&);
template void ArchiveWriter::reserve<double>(const std::string&, const ArrayShape&);
template void ArchiveWriter::write_part(const std::string&, const ArrayShape&, const float*);
template void ArchiveWriter::write_part(const std::string&, const ArrayShape&, const double*);
template std::vector<float> ArchiveReader::read(const std::string&) const;
template std::vector<double> ArchiveReader::read(const std::string&) const;
template std::vector<std::int32_t> ArchiveReader::read(const std::string&) const;
template std::vector<std::uint8_t> ArchiveReader::read(const std::string&) const;

}  // namespace dendrix
