// The exceptions of gavel. One means that the work could not be done; a verdict is never one.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace gavel {

namespace fs = std::filesystem;

// A place in one of the user's files. Zero means unknown.
struct Place {
  fs::path file;
  int line = 0;
  int column = 0;
};

// Bad usage, or a broken spec, generator, reference or checker. The message says what was expected
// and what was found; the detail holds further lines, such as an excerpt and the fix.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, Place place = {}, std::string detail = {})
      : std::runtime_error(message), place_(std::move(place)), detail_(std::move(detail)) {}

  const Place& place() const { return place_; }
  const std::string& detail() const { return detail_; }

 private:
  Place place_;
  std::string detail_;
};

// A fault of gavel or the machine: a full disk, a missing compiler, a launcher that died.
class MachineError : public Error {
 public:
  using Error::Error;
};

class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

// Throws a MachineError that reads "cannot ACTION: " and the text of errno.
[[noreturn]] void throw_errno(const std::string& action);

// "file:line:column", without the parts that are unknown.
std::string to_string(const Place& place);

// The whole error as a person reads it: place, message and detail.
std::string explain(const Error& error);

}  // namespace gavel
