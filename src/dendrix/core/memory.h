#pragma once

#include <string_view>

namespace dendrix {

// Bytes that this process may use: the least of the machine's memory, its control group's limit
// and its own limits on address space and data.
double memory_limit();

// Throws InputError if `bytes` are more than that. `what` names the key and value that ask for
// them.
void require_memory(double bytes, std::string_view what);

}  // namespace dendrix
