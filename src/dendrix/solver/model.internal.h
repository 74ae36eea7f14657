#pragma once

#include <vector>

#include "dendrix/design/point.h"
#include "dendrix/solver/equations.internal.h"
#include "dendrix/solver/options.h"

namespace dendrix {

// What the solver knows of a model, besides the equations of one cell in physics/.
struct Model {
  std::vector<ParameterInfo> parameters;
  double dx;
  double dt;
  const char* width_name;   // the parameter that sets the interface's width
  double coarsest_spacing;  // that resolves the interface, in those widths
  Equations (*equations)(const Point&, int rank);
  // ψ at step 0, `distance` from the centre of a seed. A `radius` of 0 is the model's own.
  double (*seed_profile)(double distance, double radius, double dx, const Equations&);
  Point (*growth_groups)(const Point&);  // see RunTraits
};

const Model& model_of(PhysicsModel model);

// `point` has every parameter.
Equations equations_of(const SolverOptions& options, const Point& point);

// Only for a run that starts from its seeds.
inline constexpr std::string_view kShrunkenSeedNote =
    "a seed's default radius shrinks with dx, and a small seed may melt. Give simulation.seeds a "
    "radius, or raise simulation.refine in place of lowering dx";

}  // namespace dendrix
