#pragma once

#include "dendrix/core/files.h"

namespace dendrix {

// Throws Error unless the file is netCDF, the container of Exodus, and has all the values that its
// header promises. From a file cut short, netCDF reads zeros and says nothing.
void check_netcdf_is_whole(const Path& path);

}  // namespace dendrix
