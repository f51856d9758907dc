// The two conventions by which a checker or interactor is called and gives its ruling.
#pragma once

#include <string>
#include <string_view>

#include "trial/jury.hpp"

namespace gavel {

// Never Protocol::detect.
Protocol protocol_of(const JuryProgram& settings, const Program& program);

// The exit code that accepts.
int accepting_code(Protocol protocol);

RunRequest checker_request(const Program& program, const JuryProgram& settings,
                           const RunLimits& limits, const Data& input, const Data& answer,
                           const Data& output);

RunRequest interactor_request(const Program& program, const JuryProgram& settings,
                              const RunLimits& limits, const Data& input, const Data& answer);

// What a testlib interactor wrote for the checker.
Data interactor_output(const RunResult& result);

// `role` is "checker" or "interactor".
Ruling read_ruling(std::string_view role, const Program& program, Protocol protocol,
                   const RunResult& result);

}  // namespace gavel
