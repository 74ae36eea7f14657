#include "dendrix/study/rank_simulator.h"

#include <fmt/format.h>

#include <future>
#include <map>
#include <thread>

#include "dendrix/core/parallel.h"
#include "dendrix/study/ledger.h"
#include "dendrix/study/rank_messages.internal.h"

namespace dendrix {
namespace {

constexpr std::chrono::milliseconds kRankPollInterval{1};

Message wait_for_message(Ranks& ranks) {
  for (;; std::this_thread::sleep_for(kRankPollInterval)) {
    if (std::optional<Message> message = ranks.receive()) return std::move(*message);
  }
}

Run run_alone(const Simulator& simulator, const RunRequest& request, std::span<const int> steps,
              Progress& progress) {
  const ThreadLimit one_core(1);
  Run result;
  simulator.run(
      {&request, 1}, steps, [&](std::size_t, Run run) { result = std::move(run); }, progress);
  return result;
}

// One call of Simulator::run, shared among the ranks.
class SharedBatch {
 public:
  SharedBatch(Ranks& ranks, RankTask task, std::span<const RunRequest> requests,
              const RunSink& sink, Progress& progress)
      : ranks_(ranks),
        task_(std::move(task)),
        requests_(requests),
        sink_(sink),
        progress_(progress) {}

  void run(const Simulator& local) {
    for (int rank = 1; rank < ranks_.size(); ++rank) assign(rank);
    own_work_ = std::async(std::launch::async, [&] {
      for (std::size_t index = next_++; index < requests_.size(); index = next_++) {
        sink_(index, run_alone(local, requests_[index], task_.steps, progress_));
      }
    });
    try {
      while (!in_hand_.empty() || own_work_.valid()) attend();
    } catch (...) {
      progress_.cancel();
      for (const auto& [rank, index] : in_hand_) ranks_.send(rank, kCancelTask);
      while (!in_hand_.empty()) in_hand_.erase(wait_for_message(ranks_).sender);
      throw;
    }
  }

 private:
  void assign(int rank) {
    const std::size_t index = next_++;
    if (index >= requests_.size()) return;
    task_.request = requests_[index];
    ranks_.send(rank, task_.encode());
    in_hand_[rank] = index;
  }

  void attend() {
    progress_.throw_if_cancelled();
    if (const std::optional<Message> message = ranks_.receive()) {
      const std::size_t index = in_hand_.extract(message->sender).mapped();
      assign(message->sender);
      RankReply reply = RankReply::decode(message->bytes);
      if (!reply.error.empty())
        throw Error(fmt::format("rank {}: {}", message->sender, reply.error));
      add_remote_cpu_seconds(reply.cpu_seconds);
      reply.run.point = requests_[index].point;
      sink_(index, std::move(reply.run));
    } else if (!own_work_.valid()) {
      std::this_thread::sleep_for(kRankPollInterval);
    } else if (own_work_.wait_for(kRankPollInterval) == std::future_status::ready) {
      own_work_.get();
    }
  }

  Ranks& ranks_;
  RankTask task_;
  std::span<const RunRequest> requests_;
  const RunSink& sink_;
  Unreported progress_;
  std::atomic<std::size_t> next_ = 0;
  std::map<int, std::size_t> in_hand_;  // the request that each busy rank has
  std::future<void> own_work_;          // last, so that it ends before the rest
};

class RankSimulator final : public Simulator {
 public:
  RankSimulator(Ranks& ranks, RankTask task, std::unique_ptr<Simulator> local)
      : ranks_(ranks), task_(std::move(task)), local_(std::move(local)) {}

  void check(const Point& point, Progress& progress) const override {
    local_->check(point, progress);
  }

  void run(std::span<const RunRequest> requests, std::span<const int> steps, const RunSink& sink,
           Progress& progress) const override {
    RankTask task = task_;
    task.steps.assign(steps.begin(), steps.end());
    SharedBatch(ranks_, std::move(task), requests, sink, progress).run(*local_);
  }

 private:
  Ranks& ranks_;
  RankTask task_;
  std::unique_ptr<Simulator> local_;
};

RankReply carry_out(const RankTask& task, Progress& progress) {
  RankReply reply;
  const double before = cpu_seconds();
  try {
    const auto simulator = make_simulator(Settings::from_value(task.settings), task.study_folder);
    reply.run = run_alone(*simulator, task.request, task.steps, progress);
  } catch (const std::exception& error) {
    reply.error = error.what();
  }
  reply.cpu_seconds = cpu_seconds() - before;
  return reply;
}

}  // namespace

std::unique_ptr<Simulator> make_rank_simulator(Ranks& ranks, const Settings& settings,
                                               const Path& study_folder) {
  std::unique_ptr<Simulator> local = make_simulator(settings, study_folder);
  if (!local) return nullptr;
  return std::make_unique<RankSimulator>(ranks, RankTask{settings.to_value(), study_folder, {}, {}},
                                         std::move(local));
}

void serve_rank_zero(Ranks& ranks, Progress& progress) {
  constexpr std::chrono::milliseconds kCancelPollInterval{50};
  for (;;) {
    const Message message = wait_for_message(ranks);
    if (message.bytes == kDismiss) return;
    if (message.bytes == kCancelTask) continue;  // it crossed our reply
    Unreported task(progress);
    auto reply =
        std::async(std::launch::async, carry_out, RankTask::decode(message.bytes), std::ref(task));
    while (reply.wait_for(kCancelPollInterval) != std::future_status::ready) {
      if (ranks.receive()) task.cancel();
    }
    ranks.send(0, reply.get().encode());
  }
}

void dismiss_ranks(Ranks& ranks) {
  for (int rank = 1; rank < ranks.size(); ++rank) ranks.send(rank, kDismiss);
}

}  // namespace dendrix
