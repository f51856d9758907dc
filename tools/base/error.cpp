#include "base/error.hpp"

#include <cerrno>
#include <system_error>

#include "base/files.hpp"

namespace gavel {

void throw_errno(const std::string& action) {
  const int code = errno;
  const bool full = code == ENOSPC || code == EDQUOT;
  throw MachineError("cannot " + action + ": " + std::generic_category().message(code), {},
                     full ? "  fix: free some space; `gavel clean` empties the cache" : "");
}

std::string to_string(const Place& place) {
  std::string text = shown(place.file);
  if (place.line > 0) text += ":" + std::to_string(place.line);
  if (place.line > 0 && place.column > 0) text += ":" + std::to_string(place.column);
  return text;
}

std::string explain(const Error& error) {
  std::string text = error.place().file.empty() ? "" : to_string(error.place()) + ": ";
  text += error.what();
  if (!error.detail().empty()) text += "\n" + error.detail();
  while (text.ends_with('\n')) text.pop_back();
  return text;
}

}  // namespace gavel
