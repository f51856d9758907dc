#include "hunt/sanitizer.hpp"

#include "trial/sanitizer_report.hpp"

namespace gavel {

std::optional<Program> compile_sanitized(Engine& engine, const Source& source,
                                         CompileOptions options, const Program& plain) {
  if (plain.language.name != "c" && plain.language.name != "cpp") return std::nullopt;
  options.sanitize = true;
  try {
    return compile(engine, source, options).program;
  } catch (const MachineError&) {
    return std::nullopt;
  }
}

std::string run_sanitized(const Referee& referee, const Program& sanitized, const Probe& probe,
                          const std::string& file_name) {
  RunLimits limits = referee.limits_for(sanitized);
  limits.memory = limits.memory + limits.memory + megabytes(256);
  limits.cpu += std::chrono::seconds(1);  // a report takes a while to find its line numbers
  limits.wall += std::chrono::seconds(3);
  limits.address_backstop = false;
  try {
    return sanitizer_finding(referee.try_properly(sanitized, probe, limits).errors, file_name);
  } catch (const JuryFault&) {
    return {};
  }
}

}  // namespace gavel
