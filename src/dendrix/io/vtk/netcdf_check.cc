#include <netcdf.h>
#include <netcdf_mem.h>

#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>
#include <boost/scope/scope_exit.hpp>
#include <vector>

#include "dendrix/core/error.h"
#include "dendrix/io/vtk/netcdf_check.internal.h"

namespace dendrix {
namespace {

void check(int status) {
  if (status != NC_NOERR) throw Error("it is not a whole Exodus file");
}

void read_last_value(int file, int variable) {
  int rank = 0;
  check(nc_inq_varndims(file, variable, &rank));
  std::vector<int> axes(rank);
  check(nc_inq_vardimid(file, variable, axes.data()));
  std::vector<std::size_t> last(rank);
  for (int i = 0; i < rank; ++i) {
    check(nc_inq_dimlen(file, axes[i], &last[i]));
    if (last[i]-- == 0) return;
  }
  double widest_value = 0;
  check(nc_get_var1(file, variable, last.data(), &widest_value));
}

}  // namespace

// Reading from memory, unlike from a file, netCDF refuses to go past the end.
void check_netcdf_is_whole(const Path& path) {
  namespace ipc = boost::interprocess;
  if (std::filesystem::is_empty(path)) throw Error("it is empty");
  const ipc::mapped_region bytes(ipc::file_mapping(path.c_str(), ipc::read_only),
                                 ipc::copy_on_write);
  int file = 0;
  check(nc_open_mem("exodus", NC_NOWRITE, bytes.get_size(), bytes.get_address(), &file));
  const boost::scope::scope_exit close([file] { nc_close(file); });
  int format = 0;
  check(nc_inq_format(file, &format));
  if (format == NC_FORMAT_NETCDF4 || format == NC_FORMAT_NETCDF4_CLASSIC) return;  // HDF5 checked
  int variables = 0;
  check(nc_inq_nvars(file, &variables));
  for (int variable = 0; variable < variables; ++variable) read_last_value(file, variable);
}

}  // namespace dendrix
