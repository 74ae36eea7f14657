#pragma once

#include <highfive/H5Utility.hpp>
#include <mutex>
#include <span>

namespace HighFive {
class DataSet;
class Selection;
}  // namespace HighFive

namespace dendrix {

// While it lives, this thread has HDF5 to itself, and HDF5 prints nothing.
class Hdf5Turn {
  static inline std::recursive_mutex mutex_;
  std::scoped_lock<std::recursive_mutex> lock_{mutex_};
  HighFive::SilenceHDF5 silence_;
};

// All of a dataset that lies under the given first indices.
HighFive::Selection select_part(const HighFive::DataSet& dataset,
                                std::span<const std::size_t> leading);

}  // namespace dendrix
