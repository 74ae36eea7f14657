#include "dendrix/study/checked_json.h"

#include <fmt/format.h>

#include "dendrix/core/error.h"
#include "dendrix/core/random.h"

namespace dendrix {
namespace {

constexpr std::size_t kMaxCheckedBytes = 2'000'000'000;
constexpr std::string_view kOpening = "{\n", kChecksumKey = " \"checksum\": ";

Path copy_of(const Path& file) { return file.string() + ".bak"; }

std::string checksum_line(std::string_view rest) {
  return fmt::format("{}{}\"{}\",\n", kOpening, kChecksumKey, digest(rest));
}

Value parse_checked(std::string_view text) {
  Value table = parse_json(text);
  if (table.find("checksum") != nullptr) {
    const std::string_view rest = text.substr(text.find('\n', kOpening.size()) + 1);
    if (!text.starts_with(checksum_line(rest))) throw Error("its checksum differs");
    table.erase("checksum");
  }
  return table;
}

}  // namespace

std::string digest(std::string_view text) { return fmt::format("{:016x}", Random(0, text).bits()); }

void write_checked_json(const Path& file, const Value& table) {
  std::string text = to_json(table, 1) + "\n";
  text.replace(0, kOpening.size(), checksum_line(std::string_view(text).substr(kOpening.size())));
  write_file(copy_of(file), text);  // first, so that nothing has changed if either fails
  write_file(file, text);
}

CheckedJson read_checked_json(const Path& file) {
  const std::string text = read_file(file, kMaxCheckedBytes);
  std::string damage;
  try {
    return {parse_checked(text), {}};
  } catch (const Error& error) {
    damage = fmt::format("{} is damaged or was edited ({})", file.string(), error.what());
  }
  try {
    return {parse_checked(read_file(copy_of(file), kMaxCheckedBytes)),
            fmt::format("{}, so its copy {} is used", damage, copy_of(file).filename().string())};
  } catch (const Error&) {
    throw Error(damage + ", and it has no sound copy");
  }
}

}  // namespace dendrix
