// Amounts of time and memory, and how people write them.
#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gavel {

using Duration = std::chrono::microseconds;
using Clock = std::chrono::steady_clock;

struct Bytes {
  std::uint64_t count = 0;

  auto operator<=>(const Bytes&) const = default;
  constexpr Bytes operator+(Bytes other) const { return {count + other.count}; }
};

constexpr Bytes kilobytes(std::uint64_t count) {
  return {count << 10};
}
constexpr Bytes megabytes(std::uint64_t count) {
  return {count << 20};
}

// "1.5", "1.5s", "1500ms", "2m", "5h", "1h30m". A bare number is seconds.
std::optional<Duration> parse_duration(std::string_view text);

// "256MB", "64KB", "1.5GB", "100B", also with "MiB". A bare number is megabytes, of 2^20 bytes.
std::optional<Bytes> parse_bytes(std::string_view text);

// Short forms that the parsers above read back: "1.5s", "250ms", "256MB".
std::string to_string(Duration duration);
std::string to_string(Bytes bytes);

inline std::int64_t whole_milliseconds(Duration duration) {
  return duration.count() / 1000;
}
inline double in_seconds(Duration duration) {
  return static_cast<double>(duration.count()) / 1e6;
}

}  // namespace gavel
