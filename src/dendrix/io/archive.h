#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "dendrix/core/files.h"
#include "dendrix/core/value.h"
#include "dendrix/field/field.h"

namespace dendrix {

// Named arrays and settings in an HDF5 file: how runs and models are stored. A name may hold
// slashes, which make groups. Arrays are of float, double, int32_t or uint8_t.
// Any thread may use these classes; they take turns at HDF5.

using ArrayShape = std::vector<std::size_t>;

// A sealed file has a checksum, which ArchiveReader tries before it reads anything. A file for the
// user to read and change has none.
enum class Seal { kYes, kNo };

class ArchiveWriter {
 public:
  explicit ArchiveWriter(const Path& path, Seal seal = Seal::kYes);
  ~ArchiveWriter();

  template <class T>
  void write(const std::string& name, const T* values, const ArrayShape& shape);
  template <class T>
  void write(const std::string& name, const std::vector<T>& values) {
    write(name, values.data(), {values.size()});
  }
  void write_field(const std::string& name, const Field& field);
  void write_value(const std::string& name, const Value& value);  // as JSON text
  void write_attribute(const std::string& name, const std::string& text);

  // An array of float or double that is written in parts. A part is all that
  // lies under the given first indices.
  template <class T>
  void reserve(const std::string& name, const ArrayShape& shape);
  template <class T>
  void write_part(const std::string& name, const ArrayShape& leading, const T* values);

  // Until this returns, an older file at the path is untouched.
  void commit(Sync sync = Sync::kNow);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Throws Error, naming the file, if it is damaged or lacks a name.
class ArchiveReader {
 public:
  explicit ArchiveReader(const Path& path);
  ~ArchiveReader();

  bool has(const std::string& name) const;
  ArrayShape shape(const std::string& name) const;
  template <class T>
  std::vector<T> read(const std::string& name) const;
  Field read_field(const std::string& name) const;
  Value read_value(const std::string& name) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// [ny, nx], or [nz, ny, nx].
ArrayShape array_shape(const Grid& grid);
Grid grid_of(const ArrayShape& shape);  // throws Error if it is not a field's

}  // namespace dendrix
