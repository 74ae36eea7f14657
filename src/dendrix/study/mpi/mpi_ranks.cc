#include <mpi.h>

#include <limits>
#include <mutex>

#include "dendrix/core/error.h"
#include "dendrix/study/ranks.h"

namespace dendrix {
namespace {

constexpr int kTag = 0;

// No call's result is checked, because MPI's default handler ends the job on any error.
class MpiRanks final : public Ranks {
 public:
  MpiRanks() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }
  ~MpiRanks() override { MPI_Finalize(); }

  int rank() const override { return rank_; }
  int size() const override { return size_; }

  void send(int receiver, std::string_view bytes) override {
    if (bytes.size() > std::numeric_limits<int>::max()) {
      throw Error("a run is larger than the 2 GB that one rank can send to another");
    }
    const std::scoped_lock lock(mutex_);
    MPI_Send(bytes.data(), bytes.size(), MPI_BYTE, receiver, kTag, MPI_COMM_WORLD);
  }

  std::optional<Message> receive() override {
    const std::scoped_lock lock(mutex_);
    int arrived = 0, size = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, kTag, MPI_COMM_WORLD, &arrived, &status);
    if (arrived == 0) return std::nullopt;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Message message{status.MPI_SOURCE, std::string(size, '\0')};
    MPI_Recv(message.bytes.data(), size, MPI_BYTE, message.sender, kTag, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return message;
  }

 private:
  int rank_ = 0;
  int size_ = 0;
  std::mutex mutex_;
};

}  // namespace
}  // namespace dendrix

extern "C" void dendrix_start_mpi(std::unique_ptr<dendrix::Ranks>& ranks) {
  ranks = std::make_unique<dendrix::MpiRanks>();
}
