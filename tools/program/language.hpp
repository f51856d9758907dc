// The table of languages, which a workspace extends in languages.yaml.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/units.hpp"

namespace gavel {

struct Engine;

struct Language {
  std::string name;                     // "c", "cpp", "python", "pypy", "java", "executable"
  std::string title;                    // "C++"
  std::vector<std::string> extensions;  // with the dot
};

const std::vector<Language>& list_languages(Engine& engine);

// By the file's extension alone, whatever its case.
std::optional<Language> language_of(Engine& engine, const fs::path& file);

}  // namespace gavel
