// Tokens as numbers: an optional sign, digits with an optional point, an optional exponent.
// Hexadecimal, `inf`, `nan` and whatever overflows a double are words.
#pragma once

#include <optional>

#include "checker/compare.hpp"
#include "checker/source.hpp"

namespace gavel::checker {

std::optional<double> read_number(Source& source, Span token);

inline bool has_tolerance(const Rules& rules) {
  return rules.absolute || rules.relative;
}

// How far from `expected` a number may be.
double allowed_error(double expected, const Rules& rules);

bool within_tolerance(double expected, double got, const Rules& rules);

}  // namespace gavel::checker
