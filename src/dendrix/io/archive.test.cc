#include "dendrix/io/archive.h"

#include "dendrix/core/testing.internal.h"

namespace dendrix {
namespace {

TEST(Archive, AShapeWithoutValuesTakesNoMemory) {
  const ScratchFolder folder;
  ArchiveWriter writer(folder / "sparse.h5");
  writer.reserve<float>("vast", {1'000'000, 1'000'000});
  writer.commit(Sync::kLater);
  EXPECT_THAT([&] { ArchiveReader(folder / "sparse.h5").read<float>("vast"); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("vast has a shape but not")));
}

TEST(Archive, OnlyAFieldsShapeIsAGrid) {
  EXPECT_EQ(grid_of({2, 3, 4}), (Grid{4, 3, 2}));
  for (const ArrayShape& shape :
       std::vector<ArrayShape>{{}, {4}, {0, 4}, {1, 2, 3, 4}, {2, std::size_t{1} << 32U}}) {
    EXPECT_THROW(grid_of(shape), Error);
  }
}

}  // namespace
}  // namespace dendrix
