// Compares tokens or lines in any order. Two multisets are taken as equal when the 128-bit hashes
// of their items have equal sums, so nothing is stored. Blank lines are no items.
#pragma once

#include "checker/compare.hpp"
#include "checker/source.hpp"

namespace gavel::checker {

// Numbers under a tolerance cannot be hashed. They are sorted, `batch` of them at a time.
Outcome compare_unordered(Source& answer, Source& output, const Rules& rules,
                          std::size_t batch = 1 << 19);

}  // namespace gavel::checker
