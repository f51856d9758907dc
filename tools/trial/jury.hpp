// A problem's checker and interactor, compiled and ready to decide on an output.
#pragma once

#include <map>
#include <string>

#include "program/program.hpp"

namespace gavel {

// Cheap to copy, and safe to share between threads.
struct Jury {
  std::shared_ptr<const Problem> problem;
  std::map<fs::path, Program> programs;  // every checker and interactor that the problem names
};

Jury prepare_jury(Engine& engine, std::shared_ptr<const Problem> problem);

struct Ruling {
  Verdict verdict = Verdict::JE;  // AC, WA or JE
  std::string message;
};

// The built-in comparison. A file that cannot be read or a full disk is a MachineError.
checker::Outcome compare_open_files(const Descriptor& answer, const Descriptor& output,
                                    const checker::Rules& rules);

// The problem's checker, unless `origin` has its own.
const Checker& checker_for(const Problem& problem, const Case* origin);

// `origin` is the file of samples/ or cases/ that the test came from, if any.
Ruling check_output(Engine& engine, const Jury& jury, const Data& input, const Data& answer,
                    const Data& output, const Case* origin = nullptr);

}  // namespace gavel
