#pragma once

#include "dendrix/core/files.h"

namespace dendrix {

// The sole right to change a folder, which it creates if need be. The system takes it back when the
// process ends, however that happens.
class FolderLock {
 public:
  // Throws InputError if another process has it, or the folder cannot be written.
  explicit FolderLock(const Path& folder);
  // Leaves no trace if nothing else was written.
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  Path file_;
  bool created_folder_ = false;
  int descriptor_ = -1;
};

}  // namespace dendrix
