// Times the Sobol analysis of outputs that bench/sensitivity.py wrote, and prints the seconds and
// then each input's first-order and total index.
#include "dendrix/report/sobol.h"

#include <fmt/format.h>

#include <chrono>

#include "dendrix/core/files.h"
#include "dendrix/core/parallel.h"

int main(int /*argc*/, char** argv) try {
  const std::string bytes = dendrix::read_file(argv[1], 1'000'000'000);
  std::vector<double> outputs(bytes.size() / sizeof(double));
  bytes.copy(reinterpret_cast<char*>(outputs.data()), bytes.size());
  const dendrix::ThreadLimit one(1);

  const auto start = std::chrono::steady_clock::now();
  const auto indices = dendrix::sobol_indices(outputs, std::stoi(argv[2]), std::stoi(argv[3]), 1);
  fmt::print("{}", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  for (const auto& [first_order, total] : indices)
    fmt::print(" {} {}", first_order.best, total.best);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
