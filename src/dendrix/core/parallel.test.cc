#include "dendrix/core/parallel.h"

#include "dendrix/core/testing.internal.h"

namespace dendrix {
namespace {

TEST(ParallelFor, VisitsEachIndexOnceWithOneThreadEach) {
  const ThreadLimit limit(3);
  std::vector<int> threads(100);
  parallel_for(threads.size(), [&](std::size_t index) { threads[index] += thread_count(); });
  EXPECT_THAT(threads, testing::Each(1));
  parallel_for(1, [](std::size_t) { EXPECT_EQ(thread_count(), 3); });
}

TEST(ParallelFor, RethrowsWhatAWorkerThrew) {
  const ThreadLimit limit(3);
  const auto body = [](std::size_t index) {
    if (index == 7) throw InputError("seven");
  };
  EXPECT_REFUSED(parallel_for(100, body), "seven");
}

}  // namespace
}  // namespace dendrix
