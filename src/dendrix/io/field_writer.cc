#include "dendrix/io/field_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "dendrix/core/error.h"
#include "dendrix/core/words.h"
#include "dendrix/io/write/formats.internal.h"

namespace dendrix {
namespace {

enum class Holds { kOneField, kOneByDefault, kAllFields };

struct Format {
  std::string_view extension;
  std::unique_ptr<FieldWriter> (*open)(WriteOrder);
  Holds holds;
  bool raw = false;  // takes as many bytes as the fields do in memory
  bool time_series = false;
};

constexpr std::array<Format, 7> kFormats{{
    {.extension = ".h5", .open = write_hdf5, .holds = Holds::kAllFields, .raw = true},
    {.extension = ".npy", .open = write_npy, .holds = Holds::kOneField, .raw = true},
    {.extension = ".csv", .open = write_csv, .holds = Holds::kOneField},
    {.extension = ".vti", .open = write_vti, .holds = Holds::kAllFields, .raw = true},
    {.extension = ".pvd",
     .open = write_pvd,
     .holds = Holds::kAllFields,
     .raw = true,
     .time_series = true},
    {.extension = ".png", .open = write_png, .holds = Holds::kOneByDefault},
    {.extension = ".gif", .open = write_gif, .holds = Holds::kOneField, .time_series = true},
}};

const Format& format_of(const Path& path) {
  const std::string extension = lower_case_extension(path);
  std::vector<std::string> known;
  for (const Format& format : kFormats) {
    if (format.extension == extension) return format;
    known.emplace_back(format.extension);
  }
  throw InputError(fmt::format("cannot write {}: its extension names no format. {}", path.string(),
                               suggest_known(extension, known)));
}

std::vector<std::size_t> places_of(const std::vector<std::string>& wanted, const FieldSet& set,
                                   const Format& format) {
  for (const std::string& name : wanted) {
    if (std::ranges::count(set.names, name) > 0) continue;
    throw InputError(
        fmt::format("there is no field {:?}. {}", name, suggest_known(name, set.names)));
  }
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < set.names.size(); ++place) {
    const bool by_default = place == 0 || format.holds == Holds::kAllFields;
    if (wanted.empty() ? by_default : std::ranges::count(wanted, set.names[place]) > 0) {
      places.push_back(place);
    }
  }
  if (format.holds == Holds::kOneField && places.size() > 1) {
    throw InputError(fmt::format("a {} file holds one field; name only one", format.extension));
  }
  return places;
}

// Better now than after hours of solving.
void require_disk_space(const WriteOrder& order) {
  const double bytes = static_cast<double>(field_bytes(order.set)) * order.wanted.size() *
                       order.set.points.size() * order.set.snapshots();
  const auto free = static_cast<double>(
      std::filesystem::space(AtomicFile(order.path).path().parent_path()).available);
  if (bytes <= free) return;
  throw InputError(fmt::format("{} would take {:.3g} GB, but its disk has {:.3g} GB free",
                               order.path.string(), bytes / 1e9, free / 1e9));
}

}  // namespace

std::unique_ptr<FieldWriter> open_field_writer(const Path& path, const FieldSet& set,
                                               const std::vector<std::string>& wanted) {
  const Format& format = format_of(path);
  WriteOrder order{path, set, places_of(wanted, set, format)};
  if (format.raw) require_disk_space(order);
  return format.open(std::move(order));
}

bool is_time_series(const Path& path) { return format_of(path).time_series; }

}  // namespace dendrix
