#pragma once

#include "bindings/call.h"
#include "dendrix/jobs/run.h"

namespace dendrix::python {

// The study's own simulator, or the Python function in the `simulator` argument. That takes a point
// and the steps, and returns a dict for runs_in() with one row, or as text why the run failed.
SimulatorFactory simulator_in(const Arguments& arguments, const Call& call);

}  // namespace dendrix::python
