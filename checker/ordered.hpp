// Compares tokens in order, with or without regard to lines and spacing.
#pragma once

#include "checker/compare.hpp"
#include "checker/source.hpp"

namespace gavel::checker {

Outcome compare_ordered(Source& answer, Source& output, const Rules& rules);

}  // namespace gavel::checker
