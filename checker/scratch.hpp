// A temporary file with no name, in TMPDIR. Every failure is a std::runtime_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace gavel::checker {

// Reads up to `size` bytes of any open file from `offset`, and says how many there were.
std::size_t read_at(int descriptor, std::uint64_t offset, void* bytes, std::size_t size);

class ScratchFile {
 public:
  ScratchFile();
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  int descriptor() const { return descriptor_; }
  void append(const void* bytes, std::size_t size) const;
  void append_pipe(int pipe) const;

 private:
  std::string folder_;
  int descriptor_ = -1;
};

}  // namespace gavel::checker
