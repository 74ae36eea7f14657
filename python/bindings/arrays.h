#pragma once

#include <nanobind/ndarray.h>

#include <vector>

#include "bindings/values.h"
#include "dendrix/io/field_writer.h"
#include "dendrix/jobs/run_source.h"

namespace dendrix::python {

template <class Real>
using Array = nb::ndarray<const Real, nb::c_contig, nb::device::cpu>;

// NumPy takes over the memory of each.
nb::object to_numpy(NamedArray array);
nb::dict to_numpy(std::vector<NamedArray> arrays);

// Copies one field out of an array whose first `leading` axes count fields.
template <class Real>
BasicField<Real> field_in(const Array<Real>& array, std::size_t leading, std::size_t index);

// Supplies runs from a dict of float32 arrays [row, step, (z,) y, x] that hold `steps`. The
// supplier does not need the GIL.
RunSource runs_in(const nb::dict& fields, const std::vector<int>& steps);

}  // namespace dendrix::python
