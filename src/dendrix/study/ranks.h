#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace dendrix {

struct Message {
  int sender = 0;
  std::string bytes;
};

// The processes that mpirun started together, numbered from 0. Any thread may use it.
class Ranks {
 public:
  virtual ~Ranks() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;
  virtual void send(int receiver, std::string_view bytes) = 0;
  // Does not wait: MPI would spin on a core that the solver or the training needs.
  virtual std::optional<Message> receive() = 0;
};

// Null, and MPI is not loaded, unless this process is one of several ranks. Call it once.
std::unique_ptr<Ranks> join_ranks();

// What the MPI module exports.
using StartMpi = void(std::unique_ptr<Ranks>& ranks);

}  // namespace dendrix
