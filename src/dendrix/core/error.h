#pragma once

#include <stdexcept>

namespace dendrix {

// Work that could not be done. The command exits with 1.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A fault in what the user gave, found before anything is written. The command exits with 2.
class InputError : public Error {
 public:
  using Error::Error;
};

// The user asked to stop. Finished work is kept.
class Cancelled : public Error {
 public:
  Cancelled() : Error("interrupted") {}
};

}  // namespace dendrix
