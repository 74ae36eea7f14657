#include <fmt/format.h>
#include <zlib.h>

#include <array>
#include <fstream>

#include "dendrix/core/error.h"
#include "dendrix/io/seal.internal.h"

namespace dendrix {
namespace {

constexpr std::string_view kSealMark = "dendrix crc32 ";

std::string seal_of(std::ifstream& file) {
  std::array<char, 1 << 16> block;
  uLong sum = 0;
  for (file.seekg(kSealBytes); file.read(block.data(), block.size()).gcount() > 0;) {
    sum = crc32(sum, reinterpret_cast<const Bytef*>(block.data()), file.gcount());
  }
  return fmt::format("{}{:08x}\n", kSealMark, sum);
}

}  // namespace

void write_seal(const AtomicFile& file) {
  std::ifstream written(file.temporary());
  const std::string seal = seal_of(written);
  if (!written.eof()) throw Error(fmt::format("cannot read back {}", file.path().string()));
  file.write_at(0, seal);
}

void check_seal(const Path& path) {
  std::ifstream file(path);
  std::string head(kSealBytes, '\0');
  file.read(head.data(), kSealBytes);
  if (!head.starts_with(kSealMark) || head.starts_with(seal_of(file))) return;
  throw Error(fmt::format("{} has been cut short or changed: its checksum differs", path.string()));
}

}  // namespace dendrix
