// Small edits to a playground's files, and the tests that it then builds.
#pragma once

#include <map>
#include <string>

#include "support/playground.hpp"

namespace gavel {

// Throws if the file does not hold `from`.
void edit_file(const Playground& ground, const fs::path& file, std::string_view from,
               std::string_view to);
void append_to_file(const Playground& ground, const fs::path& file, std::string_view text);

// Runs `build` on the workspace's one problem: by each test's name, its input, "=> ", its answer.
// Throws if the build fails.
std::map<std::string, std::string> built_tests(const Playground& ground,
                                               std::vector<std::string> flags = {},
                                               const Environment& environment = {});

}  // namespace gavel
