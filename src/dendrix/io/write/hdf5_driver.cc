#include <hdf5.h>

#include <cerrno>
#include <utility>

#include "dendrix/core/error.h"
#include "dendrix/io/write/hdf5_driver.internal.h"

namespace dendrix {
namespace {

H5FD_class_t usual_driver;
int hidden_failure = 0;

herr_t forgive(herr_t status) {
  if (status < 0 && hidden_failure == 0) hidden_failure = errno != 0 ? errno : EIO;
  return 0;
}

hid_t register_driver() {
  // Only an open file shows its driver's table of functions.
  const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
  H5Pset_fapl_sec2(access);
  H5FD_t* file = H5FDopen("/dev/null", H5F_ACC_RDONLY, access, HADDR_UNDEF);
  H5Pclose(access);
  if (file == nullptr) throw Error("HDF5 cannot open /dev/null");
  usual_driver = *file->cls;
  H5FDclose(file);

  H5FD_class_t driver = usual_driver;
  driver.terminate = nullptr;
  driver.write = [](auto... arguments) { return forgive(usual_driver.write(arguments...)); };
  driver.truncate = [](auto... arguments) { return forgive(usual_driver.truncate(arguments...)); };
  driver.close = [](H5FD_t* open_file) { return forgive(usual_driver.close(open_file)); };
  return H5FDregister(&driver);
}

}  // namespace

void ForgivingDriver::apply(hid_t access_properties) const {
  static const hid_t driver = register_driver();
  // Nobody else opens a temporary file, and some clusters' file systems have no locks.
  if (H5Pset_driver(access_properties, driver, nullptr) < 0 ||
      H5Pset_file_locking(access_properties, false, true) < 0) {
    throw Error("HDF5 does not take our file driver");
  }
}

int ForgivingDriver::take_failure() { return std::exchange(hidden_failure, 0); }

}  // namespace dendrix
