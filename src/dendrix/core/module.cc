#include "dendrix/core/module.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "dendrix/core/error.h"
#include "dendrix/core/files.h"

namespace dendrix {
namespace {

Path module_path(std::string_view name) {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&has_module), &library);
  return Path(library.dli_fname).parent_path() / fmt::format("libdendrix_module_{}.so", name);
}

}  // namespace

bool has_module(std::string_view name) { return std::filesystem::exists(module_path(name)); }

void* module_symbol(std::string_view name, const char* symbol, std::string_view purpose) {
  if (!has_module(name)) {
    throw InputError(fmt::format(
        "{} needs the {} part of dendrix, which this build lacks. `./dev build` in a checkout, or "
        "`pip install .` in its conda environment, builds it: see docs/install.md",
        purpose, name));
  }
  void* library = dlopen(module_path(name).c_str(), RTLD_NOW | RTLD_LOCAL);
  void* address = library != nullptr ? dlsym(library, symbol) : nullptr;
  if (address == nullptr) {
    throw Error(fmt::format("{}: the {} part does not load: {}", purpose, name, dlerror()));
  }
  return address;
}

}  // namespace dendrix
