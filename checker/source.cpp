#include "checker/source.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

namespace gavel::checker {
namespace {

std::runtime_error failure_to(const std::string& action) {
  return std::runtime_error("cannot " + action + ": " + std::strerror(errno));
}

bool write_fully(int descriptor, const char* bytes, std::size_t size) {
  while (size > 0) {
    const ssize_t written = ::write(descriptor, bytes, size);
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) return false;
    bytes += written;
    size -= written;
  }
  return true;
}

// Comparing goes back and forth, which a pipe cannot do.
int copy_to_temporary_file(int pipe, char* buffer, std::size_t capacity) {
  const char* folder = std::getenv("TMPDIR");
  std::string path = std::string(folder != nullptr ? folder : "/tmp") + "/compare-XXXXXX";
  const int file = ::mkstemp(path.data());
  if (file < 0) throw failure_to("make " + path);
  ::unlink(path.c_str());
  for (;;) {
    const ssize_t size = ::read(pipe, buffer, capacity);
    if (size == 0) return file;
    if (size < 0 ? errno == EINTR : write_fully(file, buffer, size)) continue;
    const int reason = errno;
    ::close(file);
    errno = reason;
    throw failure_to("copy a pipe to " + path);
  }
}

}  // namespace

Source::Source(int descriptor, std::size_t capacity)
    : descriptor_(descriptor), capacity_(capacity), buffer_(new char[capacity]) {
  if (::lseek(descriptor, 0, SEEK_CUR) < 0 && errno == ESPIPE) {
    descriptor_ = copy_to_temporary_file(descriptor, buffer_.get(), capacity_);
    owns_descriptor_ = true;
  }
}

Source::~Source() {
  if (owns_descriptor_) ::close(descriptor_);
}

bool Source::move_window(Offset offset) {
  if (!buffer_) return false;
  ssize_t size = 0;
  while ((size = ::pread(descriptor_, buffer_.get(), capacity_, static_cast<off_t>(offset))) < 0) {
    if (errno != EINTR) throw failure_to("read a file to compare");
  }
  if (size == 0) return false;
  start_ = offset;
  window_ = {buffer_.get(), static_cast<std::size_t>(size)};
  return true;
}

std::string Source::text(Span span) {
  std::string text;
  each_byte(span, [&](char c) { text += c; });
  return text;
}

Offset Source::line_number(Offset offset) {
  Offset line = 1;
  each_byte({0, offset}, [&](char c) { line += c == '\n' ? 1 : 0; });
  return line;
}

Offset shared_length(Source& left, Span left_span, Source& right, Span right_span,
                     bool ignore_case) {
  const Offset most = std::min(left_span.size(), right_span.size());
  Offset shared = 0;
  while (shared < most) {
    const std::string_view a = left.from(left_span.begin + shared).substr(0, most - shared);
    const std::string_view b = right.from(right_span.begin + shared);
    const std::size_t size = std::min(a.size(), b.size());
    if (size == 0) break;
    if (std::memcmp(a.data(), b.data(), size) != 0) {
      for (std::size_t i = 0; i < size; ++i) {
        if (ignore_case ? to_lower(a[i]) != to_lower(b[i]) : a[i] != b[i]) return shared + i;
      }
    }
    shared += size;
  }
  return shared;
}

}  // namespace gavel::checker
