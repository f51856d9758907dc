// Asks the address and undefined-behaviour sanitizers why a C or C++ program fails on an input.
#pragma once

#include <optional>
#include <string>

#include "hunt/referee.hpp"

namespace gavel {

// Nothing for another language, or on a machine without the sanitizers' libraries.
std::optional<Program> compile_sanitized(Engine& engine, const Source& source,
                                         CompileOptions options, const Program& plain);

// Empty when they find nothing.
std::string run_sanitized(const Referee& referee, const Program& sanitized, const Probe& probe,
                          const std::string& file_name);

}  // namespace gavel
