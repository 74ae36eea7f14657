#pragma once

#include <span>
#include <string>

#include "dendrix/design/parameter_space.h"
#include "dendrix/solver/solver.h"

namespace dendrix {

// The box of a [parameters] table for the built-in solver: each value checked against the model,
// and each parameter that the table omits fixed at its default.
ParameterSpace read_solver_box(const Value& table, const SolverOptions& solver);

// The box of a [parameters] table for another solver, whose names are free.
ParameterSpace read_external_box(const Value& table);

// Throws InputError. The name may be a misspelt parameter, or a key given without its section.
[[noreturn]] void refuse_parameter(const std::string& name, std::span<const std::string> known,
                                   std::string_view hint = {});

// The corner of the box where every parameter is least.
Point lowest_corner(const ParameterSpace& space);

}  // namespace dendrix
