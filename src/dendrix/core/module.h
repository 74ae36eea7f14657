#pragma once

#include <string_view>

namespace dendrix {

// Optional parts that are slow to load (LibTorch, VTK, MPI, CUDA) are shared libraries beside this
// one. Each exports extern "C" functions, and stays loaded once it is used.

bool has_module(std::string_view name);

// `purpose` says what asked for it, such as "surrogate.model = \"cnn\" (LibTorch)". Throws
// InputError if this build lacks the module, and Error if it does not load.
void* module_symbol(std::string_view name, const char* symbol, std::string_view purpose);

template <class Function>
Function& module_function(std::string_view name, const char* symbol, std::string_view purpose) {
  return *reinterpret_cast<Function*>(module_symbol(name, symbol, purpose));
}

}  // namespace dendrix
