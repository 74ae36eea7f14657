#include "dendrix/core/testing.internal.h"
#include "dendrix/study/rank_messages.internal.h"

namespace dendrix {
namespace {

TEST(RankReply, ArrivesWholeOrIsRefused) {
  RankReply reply;
  reply.run.fields[{"phi", 10}] = Field(Grid{3, 2}, {1, 2, 3, 4, 5, 6});
  const std::string bytes = reply.encode();
  EXPECT_EQ(RankReply::decode(bytes).run.fields, reply.run.fields);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THROW(RankReply::decode(bytes.substr(0, size)), Error) << size;
  }
}

}  // namespace
}  // namespace dendrix
