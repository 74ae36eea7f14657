#include "dendrix/core/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cctype>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <memory>
#include <mutex>
#include <random>
#include <set>
#include <system_error>

#include "dendrix/core/error.h"
#include "dendrix/core/random.h"

namespace dendrix {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTemporaryPrefix = ".dendrix-partial-";

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

std::string cannot(std::string_view verb, const Path& path) {
  const std::string reason = std::generic_category().message(errno);
  return fmt::format("cannot {} {}: {}", verb, path.string(), reason);
}

// Follows a link, so that the file it points to is replaced and the link stays.
Path destination(const Path& path) {
  std::error_code error;
  Path real = fs::weakly_canonical(fs::absolute(path, error), error);
  if (error) throw InputError(fmt::format("cannot write {}: {}", path.string(), error.message()));
  return real;
}

// How the temporaries of the processes that this one can see are named, up to the writer's id.
// Other machines and containers may share a folder, and number their processes themselves.
const std::string& local_prefix() {
  static const std::string prefix = [] {
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    std::error_code no_proc;
    const std::string place = host.data() + fs::read_symlink("/proc/self/ns/pid", no_proc).string();
    return fmt::format("{}{:016x}-", kTemporaryPrefix, Random(0, place).bits());
  }();
  return prefix;
}

// Looks once in each folder, since one output may be thousands of files.
void remove_dead_writers_temporaries(const Path& folder) {
  static std::mutex mutex;
  static std::set<Path> swept;
  if (const std::scoped_lock lock(mutex); !swept.insert(folder).second) return;
  std::error_code ignored;
  for (const Path& file : fs::directory_iterator(folder, ignored)) {
    const std::string name = file.filename().string();
    if (!name.starts_with(local_prefix())) continue;
    const pid_t writer = std::strtol(name.c_str() + local_prefix().size(), nullptr, 10);
    if (kill(writer, 0) != 0 && errno == ESRCH) fs::remove(file, ignored);  // 0 sends nothing
  }
}

}  // namespace

void check_writable(const Path& path) {
  const Path real = destination(path);
  if (fs::exists(real) && !fs::is_regular_file(real)) {
    throw InputError(fmt::format("cannot write {}: it is not an ordinary file", path.string()));
  }
  if (access((real.parent_path() / ".").c_str(), W_OK) != 0) {
    throw InputError(cannot("write in the folder of", path));
  }
}

AtomicFile::AtomicFile(const Path& path) : path_(destination(path)) {
  check_writable(path);
  remove_dead_writers_temporaries(path_.parent_path());
  thread_local std::random_device device;
  temporary_ = path_.parent_path() / fmt::format("{}{}-{:08x}{:08x}{}", local_prefix(), getpid(),
                                                 device(), device(), path_.extension().string());
}

AtomicFile::~AtomicFile() {
  std::error_code ignored;
  fs::remove(temporary_, ignored);
}

void AtomicFile::write_at(std::size_t offset, std::string_view bytes) const {
  const int descriptor = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  const File file(descriptor < 0 ? nullptr : fdopen(descriptor, "w"));
  if (!file || fseeko(file.get(), static_cast<off_t>(offset), SEEK_SET) != 0 ||
      std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      std::fflush(file.get()) != 0) {
    throw Error(cannot("write", path_));
  }
}

void AtomicFile::commit(Sync sync) {
  const File file(std::fopen(temporary_.c_str(), "re"));
  const auto flush = [sync](int descriptor) {  // the second only starts the writing
    return sync == Sync::kNow ? fdatasync(descriptor)
                              : sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
  };
  if (!file || flush(fileno(file.get())) != 0 ||
      std::rename(temporary_.c_str(), path_.c_str()) != 0) {
    throw Error(cannot("write", path_));
  }
}

ScratchFolder::ScratchFolder() {
  std::string name = fs::temp_directory_path() / "dendrix-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw Error(cannot("create", name));
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void sync_disk(const Path& folder) {
  const File file(std::fopen(folder.c_str(), "re"));
  if (!file || syncfs(fileno(file.get())) != 0) throw Error(cannot("write in", folder));
}

void remove_temporaries(const Path& folder) {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().filename().string().starts_with(kTemporaryPrefix)) fs::remove(entry);
  }
}

std::string lower_case_extension(const Path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = std::tolower(static_cast<unsigned char>(letter));
  return extension;
}

void write_file(const Path& path, std::string_view bytes) {
  AtomicFile atomic(path);
  atomic.write_at(0, bytes);
  atomic.commit();
}

std::string read_file(const Path& path, std::size_t max_bytes) {
  const auto check_size = [&](std::uintmax_t size) {
    if (size <= max_bytes) return;
    throw InputError(fmt::format("{} is larger than the limit of {:.3g} MB for such a file",
                                 path.string(), max_bytes / 1e6));
  };
  const File file(std::fopen(path.c_str(), "re"));
  if (!file) throw InputError(cannot("read", path));
  std::string bytes;
  if (fs::is_regular_file(path)) {  // a pipe has no size
    check_size(fs::file_size(path));
    bytes.reserve(fs::file_size(path));
  }
  std::array<char, 1 << 16> block;
  while (std::feof(file.get()) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) throw InputError(cannot("read", path));
    bytes.append(block.data(), count);
    check_size(bytes.size());
  }
  return bytes;
}

}  // namespace dendrix
