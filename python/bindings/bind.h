#pragma once

#include "bindings/call.h"

namespace dendrix::python {

// Adds a function that takes keyword arguments only, and may run for long.
inline void bind_job(nb::module_& module, const char* name,
                     nb::object (*job)(const Arguments&, Call&)) {
  module.def(name, [job](const nb::kwargs& given) {
    const Arguments arguments(given);
    Call call(arguments);
    return job(arguments, call);
  });
}

// Each is in the file of its name.
void bind_simulate(nb::module_& module);
void bind_study(nb::module_& module);
void bind_analysis(nb::module_& module);
void bind_circuit(nb::module_& module);

}  // namespace dendrix::python
