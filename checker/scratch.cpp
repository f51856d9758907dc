#include "checker/scratch.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <vector>

namespace gavel::checker {
namespace {

std::runtime_error failure_to(const std::string& action) {
  return std::runtime_error("cannot " + action + ": " + std::strerror(errno));
}

}  // namespace

std::size_t read_at(int descriptor, std::uint64_t offset, void* bytes, std::size_t size) {
  std::size_t done = 0;
  while (done < size) {
    const ssize_t got = ::pread(descriptor, static_cast<char*>(bytes) + done, size - done,
                                static_cast<off_t>(offset + done));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) throw failure_to("read a file to compare");
    if (got > 0) done += got;
  }
  return done;
}

ScratchFile::ScratchFile() {
  const char* folder = std::getenv("TMPDIR");
  folder_ = folder != nullptr && *folder != '\0' ? folder : "/tmp";
  std::string path = folder_ + "/compare-XXXXXX";
  descriptor_ = ::mkostemp(path.data(), O_CLOEXEC);
  if (descriptor_ < 0) throw failure_to("make a temporary file in " + folder_);
  ::unlink(path.c_str());
}

ScratchFile::~ScratchFile() {
  ::close(descriptor_);
}

void ScratchFile::append(const void* bytes, std::size_t size) const {
  for (std::size_t done = 0; done < size;) {
    const ssize_t put = ::write(descriptor_, static_cast<const char*>(bytes) + done, size - done);
    if (put < 0 && errno != EINTR) throw failure_to("write a temporary file in " + folder_);
    if (put > 0) done += put;
  }
}

void ScratchFile::append_pipe(int pipe) const {
  std::vector<char> buffer(std::size_t{1} << 16);
  while (const ssize_t got = ::read(pipe, buffer.data(), buffer.size())) {
    if (got < 0 && errno != EINTR) throw failure_to("read a pipe to compare");
    if (got > 0) append(buffer.data(), got);
  }
}

}  // namespace gavel::checker
