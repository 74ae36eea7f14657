// libFuzzer's entry points. The environment's DENDRIX_FUZZ names the fuzzer.

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <map>

#include "dendrix/core/error.h"
#include "fuzz/fuzzers.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t*, std::size_t, std::size_t);  // NOLINT

namespace dendrix::fuzz {
namespace {

enum class Syntax { kOwn, kToml, kJson };

struct Fuzzer {
  void (*run)(const std::string&);
  Syntax syntax = Syntax::kOwn;
};

template <void (*kRun)(const std::string&), class Allowed>
void allowing(const std::string& input) {
  try {
    kRun(input);
  } catch (const Allowed&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
  }
}

const Fuzzer& chosen() {
  static const std::map<std::string, Fuzzer> fuzzers{
      {"points", {allowing<points, InputError>}},
      {"text", {allowing<text, InputError>}},
      {"npy", {allowing<npy, InputError>}},
      {"exodus", {allowing<exodus, InputError>}},
      {"selection", {allowing<selection, Error>}},  // which its callers make an InputError
      {"settings", {allowing<settings, InputError>, Syntax::kToml}},
      {"overrides", {allowing<overrides, InputError>}},
      {"patterns", {allowing<patterns, InputError>}},
      {"manifest", {allowing<manifest, Error>, Syntax::kJson}},
      {"ledger", {allowing<ledger, Error>, Syntax::kJson}},
      {"run", {allowing<run, Error>, Syntax::kJson}},
      {"scores", {allowing<scores, Error>, Syntax::kJson}},
      {"model", {allowing<model, Error>, Syntax::kJson}},
      {"checkpoint", {allowing<checkpoint, Error>, Syntax::kJson}},
      {"messages", {allowing<messages, Error>, Syntax::kJson}}};
  const char* name = std::getenv("DENDRIX_FUZZ");
  return fuzzers.at(name != nullptr ? name : "");
}

// Empty if the input is not in that syntax.
std::string mutate_document(std::string_view input, Syntax syntax, Random& random) {
  try {
    Value tree = syntax == Syntax::kToml ? parse_toml(input, "") : parse_json(input);
    mutate(tree, random);
    return syntax == Syntax::kToml ? to_toml(tree) : to_json(tree);
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

void require(bool holds, std::string_view property) {
  if (holds) return;
  fmt::print(stderr, "It does not hold that {}\n", property);
  std::abort();
}

Path put(const Path& path, std::string_view bytes) {
  std::filesystem::remove(path);  // ext4 flushes a file that was truncated
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  chosen().run({data, size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  Random random(seed, "mutation");
  if (chosen().syntax != Syntax::kOwn && random.below(4) > 0) {
    char* const letters = reinterpret_cast<char*>(data);
    const std::string changed = mutate_document({letters, size}, chosen().syntax, random);
    if (!changed.empty()) return changed.copy(letters, most);
  }
  return LLVMFuzzerMutate(data, size, most);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace dendrix::fuzz
