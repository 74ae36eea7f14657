#pragma once

#include <H5Ipublic.h>

namespace dendrix {

// HDF5 cannot close a file once a write to it fails, as on a full disk, and then crashes when the
// process ends. This is its usual driver, but it hides such a failure from HDF5 and keeps it for
// us. Use both functions within an Hdf5Turn.
struct ForgivingDriver {
  void apply(hid_t access_properties) const;  // as HighFive expects of a property

  // The errno of the first failure since the last call, or 0.
  static int take_failure();
};

}  // namespace dendrix
