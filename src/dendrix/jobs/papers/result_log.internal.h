#pragma once

#include <string>

#include "dendrix/jobs/reproduce.h"

namespace dendrix {

// The finished experiments of a reproduction, kept in its folder as they come. Each is a flat
// table, and all have the same keys.
class ResultLog {
 public:
  // Throws InputError if the folder holds another reproduction, or files that it would overwrite.
  explicit ResultLog(const ReproduceJob& job);

  const Value::List& rows() const { return rows_; }
  // The rows that have all of these entries.
  Value::List select(const Value::Table& wanted) const;
  void add(Value row);

 private:
  void save() const;

  Path file_;
  Value recipe_;
  Value::List rows_;
};

}  // namespace dendrix
