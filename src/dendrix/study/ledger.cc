#include "dendrix/study/ledger.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "dendrix/core/error.h"

namespace dendrix {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kMaxLedgerBytes = 1'000'000;
constexpr std::chrono::seconds kWriteInterval{2};

std::atomic<double> remote_cpu_seconds = 0;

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
                        cost.at("runs").whole()});
    }
  } catch (const Error& error) {
    throw Error(fmt::format("{} is damaged ({}). Remove it to count costs from now on",
                            file.string(), error.what()));
  }
  return ledger;
}

Value to_value(const std::vector<StageCost>& ledger) {
  Value stages = Value::Table{};
  for (const StageCost& cost : ledger) {
    stages[cost.stage] = Value::Table{{"wall_seconds", cost.wall_seconds},
                                      {"cpu_seconds", cost.cpu_seconds},
                                      {"runs", cost.runs}};
  }
  return stages;
}

StageMeter::StageMeter(Path file, std::string stage)
    : file_(std::move(file)),
      stage_(std::move(stage)),
      since_(Clock::now()),
      cpu_since_(cpu_seconds()) {}

StageMeter::~StageMeter() {
  try {
    write();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    // A full disk or a damaged ledger is reported by the next write or read, which can throw.
  }
}

void StageMeter::count(std::int64_t runs) {
  const std::scoped_lock lock(mutex_);
  runs_ += runs;
  if (Clock::now() - since_ > kWriteInterval) write();
}

void StageMeter::write() {
  std::vector<StageCost> ledger = read_ledger(file_);
  auto cost = std::ranges::find(ledger, stage_, &StageCost::stage);
  if (cost == ledger.end()) cost = ledger.insert(cost, {.stage = stage_});
  const Clock::time_point now = Clock::now();
  const double cpu = cpu_seconds();
  cost->wall_seconds += std::chrono::duration<double>(now - std::exchange(since_, now)).count();
  cost->cpu_seconds += cpu - std::exchange(cpu_since_, cpu);
  cost->runs += std::exchange(runs_, 0);
  write_file(file_, to_json(to_value(ledger), 1) + "\n");
}

}  // namespace dendrix
