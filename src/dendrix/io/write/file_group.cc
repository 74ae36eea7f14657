#include <fmt/format.h>

#include "dendrix/core/error.h"
#include "dendrix/io/write/formats.internal.h"

namespace dendrix {
namespace {

constexpr std::size_t kMaxFiles = 100'000;
// Each wait for the disk takes milliseconds, but one for all of it takes in others' files too.
constexpr std::size_t kMostFilesSyncedAlone = 16;

// Padded to the width of the largest, so that names sort in order.
std::string numbered(std::size_t number, std::size_t largest) {
  return fmt::format("{:0{}}", number, fmt::formatted_size("{}", largest));
}

}  // namespace

void FileGroup::add_each_point(const Path& path, const FieldSet& set) { add(path, set, {}); }

void FileGroup::add_each_snapshot(const Path& path, const FieldSet& set) {
  add(path, set, set.steps);
}

void FileGroup::add(const Path& path, const FieldSet& set, std::span<const int> steps) {
  const std::size_t each = std::max<std::size_t>(steps.size(), 1);
  if (set.points.size() * each > kMaxFiles) {
    throw InputError(fmt::format("{} would be {} files, and the limit is {}. Write .h5 instead",
                                 path.string(), set.points.size() * each, kMaxFiles));
  }
  for (std::size_t point = 0; point < set.points.size(); ++point) {
    for (std::size_t snapshot = 0; snapshot < each; ++snapshot) {
      std::string stem = path.stem().string();
      if (set.points.size() > 1) stem += "_point" + numbered(point, set.points.size() - 1);
      if (each > 1) stem += "_" + numbered(steps[snapshot], steps.back());
      paths_.push_back(path.parent_path() / (stem + path.extension().string()));
      files_.emplace_back(paths_.back());
    }
  }
}

void FileGroup::commit() {
  const Sync sync = files_.size() > kMostFilesSyncedAlone ? Sync::kLater : Sync::kNow;
  if (sync == Sync::kLater) sync_disk(files_.front().path().parent_path());
  for (AtomicFile& file : files_) file.commit(sync);
}

}  // namespace dendrix
