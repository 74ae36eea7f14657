#include "dendrix/study/ranks.h"

#include <fmt/format.h>

#include <cstdlib>

#include "dendrix/core/error.h"
#include "dendrix/core/module.h"

namespace dendrix {

std::unique_ptr<Ranks> join_ranks() {
  // MPICH, Intel MPI and Slurm's PMI set the first, and Open MPI the second.
  const char* launched = std::getenv("PMI_SIZE");
  if (launched == nullptr) launched = std::getenv("OMPI_COMM_WORLD_SIZE");
  if (launched == nullptr || std::string_view(launched) == "1") return nullptr;

  std::unique_ptr<Ranks> ranks;
  module_function<StartMpi>("mpi", "dendrix_start_mpi", "running under mpirun")(ranks);
  if (ranks->size() == 1) {
    throw InputError(fmt::format(
        "{} ranks were started, but they cannot see each other: use the mpirun of the MPI library "
        "that dendrix was built with",
        launched));
  }
  // A solver that we start must not take itself for one of our ranks.
  for (const char* name : {"PMI_FD", "PMI_PORT", "PMI_RANK", "PMI_SIZE", "OMPI_COMM_WORLD_SIZE"}) {
    unsetenv(name);
  }
  return ranks;
}

}  // namespace dendrix
