#pragma once

// What the tests of every layer share.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

#include "dendrix/core/error.h"
#include "dendrix/core/files.h"

// The statement throws an InputError whose message contains `text`.
#define EXPECT_REFUSED(statement, text) \
  EXPECT_THAT([&] { statement; }, testing::ThrowsMessage<InputError>(testing::HasSubstr(text)))

namespace dendrix {

// An empty folder that is removed with its contents.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::string name = testing::TempDir() + "dendrix-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw Error("cannot create " + name);
    path_ = name;
  }
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const Path& path() const { return path_; }
  Path operator/(const Path& name) const { return path_ / name; }

 private:
  Path path_;
};

}  // namespace dendrix
