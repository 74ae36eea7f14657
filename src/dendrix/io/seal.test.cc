#include "dendrix/core/testing.internal.h"
#include "dendrix/io/archive.h"

namespace dendrix {
namespace {

TEST(Seal, NoChangedOrMissingByteGivesOtherContent) {
  const ScratchFolder folder;
  const std::vector<float> values{1, 0, 3};
  ArchiveWriter writer(folder / "whole.h5");
  writer.write("group/values", values);
  writer.write_value("record", Value::Table{{"tau", 3e-4}});
  writer.commit();
  const std::string whole = read_file(folder / "whole.h5", 100'000);

  const auto opens = [&](const std::string& bytes) {
    AtomicFile file(folder / "damaged.h5");
    file.write_at(0, bytes);
    file.commit(Sync::kLater);
    try {
      const ArchiveReader reader(file.path());
      EXPECT_EQ(reader.read<float>("group/values"), values);
      EXPECT_EQ(reader.read_value("record").at("tau"), Value(3e-4));
      return true;
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr("damaged.h5"));
      return false;
    }
  };
  EXPECT_TRUE(opens(whole));
  for (std::size_t at = 0; at < whole.size(); at += 29) {
    std::string flipped = whole;
    flipped[at] = static_cast<char>(flipped[at] ^ (1 << at % 8));
    EXPECT_TRUE(!opens(flipped) || at < 512) << at;  // the seal's own block holds no content
    EXPECT_FALSE(opens(whole.substr(0, at))) << at;
  }
}

}  // namespace
}  // namespace dendrix
