#include "dendrix/core/files.h"

#include <unistd.h>

#include <fstream>

#include "dendrix/core/testing.internal.h"

namespace dendrix {
namespace {

namespace fs = std::filesystem;

TEST(AtomicFile, WithoutACommitLeavesOnlyTheOldFile) {
  const ScratchFolder folder;
  write_file(folder / "a.txt", "old");
  {
    const AtomicFile file(folder / "a.txt");
    std::ofstream(file.temporary()) << "new";
  }
  EXPECT_EQ(read_file(folder / "a.txt", 10), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(AtomicFile, WritesThroughALink) {
  const ScratchFolder folder;
  write_file(folder / "real", "old");
  fs::create_symlink("real", folder / "link");
  write_file(folder / "link", "new");
  EXPECT_EQ(read_file(folder / "real", 10), "new");
}

TEST(AtomicFile, ClearsWhatKilledWritersLeftAndSparesLivingOnes) {
  const ScratchFolder elsewhere, folder;
  const Path living = AtomicFile(elsewhere / "a").temporary().filename();
  std::string killed = living.string();
  const std::string id = "-" + std::to_string(getpid()) + "-";
  killed.replace(killed.rfind(id), id.size(), "-2000000000-");  // above any process's id
  const std::string remote = ".dendrix-partial-0123456789abcdef-2000000000-0";
  for (const std::string& name : {living.string(), killed, remote})
    std::ofstream(folder / name) << 1;

  write_file(folder / "b", "new");
  EXPECT_FALSE(fs::exists(folder / killed));
  EXPECT_TRUE(fs::exists(folder / living));
  EXPECT_TRUE(fs::exists(folder / remote));
}

TEST(Files, BadPathsAreBadInput) {
  const ScratchFolder folder;
  write_file(folder / "a", "12345");
  EXPECT_REFUSED(write_file(folder / "missing/a", ""), "No such file");
  EXPECT_REFUSED(write_file(folder / "a/b", ""), "Not a directory");
  EXPECT_REFUSED(write_file(folder.path(), ""), "not an ordinary file");
  EXPECT_REFUSED(read_file(folder / "b", 10), "No such file");
  EXPECT_REFUSED(read_file(folder.path(), 10), "Is a directory");
  EXPECT_REFUSED(read_file(folder / "a", 4), "limit");
}

}  // namespace
}  // namespace dendrix
