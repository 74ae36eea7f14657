#pragma once

#include <deque>
#include <string_view>

#include "dendrix/io/field_writer.h"
#include "dendrix/io/picture.h"

namespace dendrix {

// What the writer of one format is asked for.
struct WriteOrder {
  Path path;
  FieldSet set;
  std::vector<std::size_t> wanted;  // places in set.names
};

std::unique_ptr<FieldWriter> write_hdf5(WriteOrder order);
std::unique_ptr<FieldWriter> write_npy(WriteOrder order);
std::unique_ptr<FieldWriter> write_csv(WriteOrder order);
std::unique_ptr<FieldWriter> write_vti(WriteOrder order);
std::unique_ptr<FieldWriter> write_pvd(WriteOrder order);
std::unique_ptr<FieldWriter> write_png(WriteOrder order);
std::unique_ptr<FieldWriter> write_gif(WriteOrder order);

// Files that appear together, in the order they were added.
class FileGroup {
 public:
  // Adds a file for each point, or for each snapshot of each point. Where there are several, their
  // names are numbered: out_point2_4000.vti.
  void add_each_point(const Path& path, const FieldSet& set);
  void add_each_snapshot(const Path& path, const FieldSet& set);

  const AtomicFile& operator[](std::size_t index) const { return files_[index]; }
  std::vector<Path> paths() const { return paths_; }
  void commit();

 private:
  void add(const Path& path, const FieldSet& set, std::span<const int> steps);

  std::deque<AtomicFile> files_;
  std::vector<Path> paths_;
};

// The bytes of one snapshot of one field.
std::size_t field_bytes(const FieldSet& set);
std::string_view bytes_of(const AnyField& field);

// The steps, and each parameter's value at each point.
std::vector<NamedArray> coordinates_of(const FieldSet& set);

// JSON with the version, the settings and these points.
std::string record_of(const FieldSet& set, std::span<const Point> points);

// What a picture shows of a field.
Field middle_slice(const AnyField& field);

// A field's title and colours.
Panel panel_of(const FieldSet& set, std::size_t point, std::size_t snapshot, std::size_t name,
               Field field);

}  // namespace dendrix
