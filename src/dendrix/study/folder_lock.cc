#include "dendrix/study/folder_lock.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "dendrix/core/error.h"

namespace dendrix {

FolderLock::FolderLock(const Path& folder) : file_(folder / ".lock") {
  std::error_code error;
  created_folder_ = std::filesystem::create_directories(folder, error);
  if (!error) descriptor_ = open(file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) {
    if (!error) error.assign(errno, std::generic_category());
    throw InputError(fmt::format("cannot write in {}: {}", folder.string(), error.message()));
  }
  const int fault = flock(descriptor_, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
  // A file with no links was removed by its last holder after we opened it.
  if (struct stat status{}; fault == 0 && fstat(descriptor_, &status) == 0 && status.st_nlink > 0) {
    return;
  }
  close(descriptor_);
  if (fault != 0 && fault != EWOULDBLOCK) {
    throw InputError(
        fmt::format("cannot lock {}: {}", file_.string(), std::generic_category().message(fault)));
  }
  throw InputError(fmt::format(
      "{} is in use: another dendrix process has locked it. Wait for it to end, or stop it",
      folder.string()));
}

FolderLock::~FolderLock() {
  unlink(file_.c_str());
  if (created_folder_) rmdir(file_.parent_path().c_str());  // fails unless it is empty
  close(descriptor_);
}

}  // namespace dendrix
