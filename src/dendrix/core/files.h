#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace dendrix {

using Path = std::filesystem::path;

// Whether a new file is on the disk before it takes its name, so that a power cut cannot empty it.
// For many files at once, sync_disk() after them all is much quicker.
enum class Sync { kNow, kLater };
void sync_disk(const Path& folder);

// A file that appears whole or not at all: write to temporary(), then commit(). Without a commit,
// the temporary file is removed and an older file of that name stays as it was.
class AtomicFile {
 public:
  // Throws InputError if `path` is a folder, or its folder is missing or read-only.
  explicit AtomicFile(const Path& path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  const Path& path() const { return path_; }
  const Path& temporary() const { return temporary_; }
  // Writes part of the temporary file. Several threads may write different parts at once.
  void write_at(std::size_t offset, std::string_view bytes) const;
  void commit(Sync sync = Sync::kNow);

 private:
  Path path_;
  Path temporary_;
};

// An empty folder among the system's temporary files, which is removed with its contents.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const Path& path() const { return path_; }
  Path operator/(const Path& name) const { return path_ / name; }

 private:
  Path path_;
};

// Throws what AtomicFile would, so that a bad output path is refused before the work.
void check_writable(const Path& path);

// Removes what killed writers left in a folder that nobody else is writing to.
void remove_temporaries(const Path& folder);

// Such as ".csv" for "Points.CSV".
std::string lower_case_extension(const Path& path);

// Atomic.
void write_file(const Path& path, std::string_view bytes);

// Throws InputError if the file cannot be read or is larger than `max_bytes`.
std::string read_file(const Path& path, std::size_t max_bytes);

}  // namespace dendrix
