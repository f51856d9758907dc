// Tests from samples/ and cases/.
#pragma once

#include "testset/steps.hpp"

namespace gavel {

// Throws Error if the input is invalid, or its given answer disagrees with the reference.
Test build_typed_test(Steps& steps, const Case& typed);

}  // namespace gavel
