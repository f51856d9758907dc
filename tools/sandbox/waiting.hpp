// Waiting on descriptors in a way that Ctrl-C can end.
#pragma once

#include <vector>

namespace gavel::sandbox {

// The index of the first descriptor that is readable or closed; negative ones are left out.
// Returns -1 once `milliseconds` have passed, if that is not negative. Throws Interrupted.
int first_readable(const std::vector<int>& descriptors, int milliseconds = -1);

}  // namespace gavel::sandbox
