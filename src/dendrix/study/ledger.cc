#include "dendrix/study/ledger.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "dendrix/core/error.h"
#include "dendrix/core/value.h"
#include "dendrix/study/checked_json.h"

namespace dendrix {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kMaxLedgerBytes = 1'000'000;
constexpr std::chrono::seconds kWriteInterval{2};

std::atomic<double> remote_cpu_seconds = 0;

std::string checksum_of(const StageCost& cost) {
  return digest(fmt::format("{} {} {} {} {} {}", cost.stage, cost.wall_seconds, cost.cpu_seconds,
                            cost.measured_joules, cost.unmeasured_cpu_seconds, cost.runs));
}

void write_ledger(const Path& file, const std::vector<StageCost>& ledger) {
  Value stages;
  for (const StageCost& cost : ledger) {
    stages[cost.stage] = Value::Table{{"wall_seconds", cost.wall_seconds},
                                      {"cpu_seconds", cost.cpu_seconds},
                                      {"measured_joules", cost.measured_joules},
                                      {"unmeasured_cpu_seconds", cost.unmeasured_cpu_seconds},
                                      {"runs", cost.runs},
                                      {"checksum", checksum_of(cost)}};
  }
  write_file(file, to_json(stages, 1) + "\n");
}

}  // namespace

double cpu_seconds() {
  double seconds = remote_cpu_seconds;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
      seconds += time.tv_sec + time.tv_usec / 1e6;
    }
  }
  return seconds;
}

void add_remote_cpu_seconds(double seconds) { remote_cpu_seconds += seconds; }

std::vector<StageCost> read_ledger(const Path& file) {
  std::vector<StageCost> ledger;
  if (!std::filesystem::exists(file)) return ledger;
  try {
    const Value stages = parse_json(read_file(file, kMaxLedgerBytes));
    for (const auto& [stage, cost] : stages.table()) {
      ledger.push_back({stage, cost.at("wall_seconds").number(), cost.at("cpu_seconds").number(),
                        cost.at("measured_joules").number(),
                        cost.at("unmeasured_cpu_seconds").number(), cost.at("runs").whole()});
      const Value* checksum = cost.find("checksum");
      if (checksum != nullptr && checksum->text() != checksum_of(ledger.back())) {
        throw Error("its checksum differs");
      }
    }
  } catch (const Error& error) {
    throw Error(fmt::format("{} is damaged ({}). Remove it to count costs from now on",
                            file.string(), error.what()));
  }
  return ledger;
}

StageMeter::StageMeter(Path file, std::string stage, EnergyCounters processors,
                       EnergyCounters cards)
    : file_(std::move(file)),
      stage_(std::move(stage)),
      processors_(std::move(processors)),
      cards_(std::move(cards)),
      since_(Clock::now()),
      cpu_since_(cpu_seconds()),
      remote_cpu_since_(remote_cpu_seconds),
      biller_([this](const std::stop_token& stop) { bill_until(stop); }) {}

void StageMeter::bill_until(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any alarm;
  for (bool ended = false; !ended;) {
    ended = alarm.wait_for(lock, stop, kWriteInterval, [&] { return stop.stop_requested(); });
    try {
      bill();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // A full disk or a damaged ledger is reported by the study's own next write or read.
    }
  }
}

void StageMeter::bill() {
  std::vector<StageCost> ledger = read_ledger(file_);
  auto cost = std::ranges::find(ledger, stage_, &StageCost::stage);
  if (cost == ledger.end()) cost = ledger.insert(cost, {.stage = stage_});
  const Clock::time_point now = Clock::now();
  const double cpu_now = cpu_seconds(), cpu = cpu_now - std::exchange(cpu_since_, cpu_now);
  const double remote_now = remote_cpu_seconds;
  const double remote_cpu = remote_now - std::exchange(remote_cpu_since_, remote_now);
  // Other ranks may be on other machines, whose counters we cannot see.
  const std::optional<double> joules = processors_.take_joules();
  const bool measured = joules && remote_cpu == 0;
  cost->wall_seconds += std::chrono::duration<double>(now - std::exchange(since_, now)).count();
  cost->cpu_seconds += cpu;
  cost->measured_joules += (measured ? *joules : 0) + cards_.take_joules().value_or(0);
  cost->unmeasured_cpu_seconds += measured ? 0 : cpu;
  cost->runs += runs_.exchange(0);
  write_ledger(file_, ledger);
}

}  // namespace dendrix
