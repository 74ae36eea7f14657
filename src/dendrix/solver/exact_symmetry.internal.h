#pragma once

#include <optional>

#include "dendrix/solver/equations.internal.h"
#include "dendrix/solver/solver.h"

namespace dendrix {

// The node that a lone seed sits on, if it does.
std::optional<Node> lone_seed_node(const SolverOptions& options);

// The mirrors and turns about `centre` that the equations, the grid and the noise all allow.
Symmetry exact_symmetry(const SolverOptions& options, const Equations& equations,
                        const Node& centre);

// The same maps, about the same point of a finer grid.
Symmetry refined_symmetry(Symmetry symmetry, int refine);

// Drops the maps that do not leave the checkpoint's fields exactly as they are.
void keep_symmetry_of(const Checkpoint& checkpoint, Symmetry& symmetry);

}  // namespace dendrix
