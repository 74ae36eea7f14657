// files FILE REPEATS: prints the least time, in seconds, that reading the field took.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <string>

#include "dendrix/io/field_reader.h"

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  using Clock = std::chrono::steady_clock;
  std::chrono::duration<double> least = std::chrono::hours(1);
  for (int repeat = std::stoi(argv[2]); repeat > 0; --repeat) {
    const Clock::time_point start = Clock::now();
    dendrix::read_field(argv[1]);
    least = std::min<decltype(least)>(least, Clock::now() - start);
  }
  fmt::print("{}\n", least.count());
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
