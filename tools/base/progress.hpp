// How work reports on itself without printing.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace gavel {

// Either callback may be called from any thread.
struct Progress {
  // `total` is 0 when it is not known.
  std::function<void(const std::string& label, std::size_t done, std::size_t total)> step =
      [](const std::string&, std::size_t, std::size_t) {};
  std::function<void(const std::string& message)> warn = [](const std::string&) {};
};

}  // namespace gavel
