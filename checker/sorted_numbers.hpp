// The numbers among a source's tokens, from the smallest up, in memory that does not grow with
// their count: past `batch` of them, sorted runs go to a temporary file and are merged.
#pragma once

#include <optional>
#include <queue>
#include <utility>
#include <vector>

#include "checker/scratch.hpp"
#include "checker/source.hpp"

namespace gavel::checker {

struct PlacedNumber {
  double value = 0;
  Offset at = 0;

  bool operator<(const PlacedNumber& other) const {
    return value != other.value ? value < other.value : at < other.at;
  }
};

class SortedNumbers {
 public:
  // Takes only the source's first `most` numbers.
  SortedNumbers(Source& source, std::size_t batch, Offset most);

  Offset count() const { return count_; }
  std::optional<PlacedNumber> next();

 private:
  struct Run {
    std::vector<PlacedNumber> held;
    std::size_t taken = 0;
    Span unread;  // of the file, counted in numbers
  };
  using Head = std::pair<PlacedNumber, std::size_t>;  // a run's next number, and which run

  void spill(std::vector<PlacedNumber>& numbers);
  void advance(std::size_t index);

  std::size_t batch_;
  Offset count_ = 0;
  std::optional<ScratchFile> file_;
  std::vector<Run> runs_;
  std::priority_queue<Head, std::vector<Head>, std::greater<>> heads_;
};

}  // namespace gavel::checker
