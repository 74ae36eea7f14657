// Prints the least CPU time, in seconds, that one thread takes for a field:
//   files FILE           reads it
//   files FILE FIELD.npy writes that field to it, in the precision of the .npy file

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <ctime>
#include <functional>

#include "dendrix/core/parallel.h"
#include "dendrix/io/field_reader.h"
#include "dendrix/io/field_writer.h"

namespace dendrix {
namespace {

double least_seconds(const std::function<void()>& work) {
  constexpr double kBudget = 0.1;
  double least = 1e9, total = 0;
  for (int repeat = 0; repeat < 2 || total < kBudget; ++repeat) {
    const std::clock_t start = std::clock();
    work();
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    least = std::min(least, seconds);
    total += seconds;
  }
  return least;
}

double time_writing(const Path& path, const Path& source) {
  const BasicField<double> exact = read_exact_field(source);
  const FieldSet set{
      .names = {"phi"},
      .domain = {exact.grid()},
      .double_precision = std::filesystem::file_size(source) > exact.size() * sizeof(double),
      .points = {Point()}};
  const AnyField field = set.double_precision ? AnyField(exact) : AnyField(Field(exact));
  return least_seconds([&] {
    const std::unique_ptr<FieldWriter> writer = open_field_writer(path, set);
    writer->write(0, 0, {&field, 1});
    writer->commit({});
  });
}

double time_reading(const Path& path) {
  return least_seconds([&] { read_field(path, {.usual_name = "phi"}); });
}

}  // namespace
}  // namespace dendrix

int main(int argc, char** argv) try {
  if (argc != 2 && argc != 3) return 2;
  // Freed memory stays with the process, as it does in the peers' long-running one.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  const dendrix::ThreadLimit one(1);
  fmt::print("{}\n",
             argc == 2 ? dendrix::time_reading(argv[1]) : dendrix::time_writing(argv[1], argv[2]));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
