#include "sandbox/waiting.hpp"

#include <poll.h>

#include <cerrno>

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace gavel::sandbox {

int first_readable(const std::vector<int>& descriptors, int milliseconds) {
  std::vector<pollfd> watched;
  watched.reserve(descriptors.size() + 1);
  for (int descriptor : descriptors) watched.push_back({descriptor, POLLIN, 0});
  watched.push_back({interrupt_descriptor(), POLLIN, 0});
  while (poll(watched.data(), watched.size(), milliseconds) < 0) {
    if (errno != EINTR) throw_errno("wait for a program");
  }
  if (watched.back().revents) throw Interrupted();
  throw_if_interrupted();
  for (std::size_t index = 0; index < descriptors.size(); ++index) {
    if (watched[index].revents) return static_cast<int>(index);
  }
  return -1;
}

}  // namespace gavel::sandbox
