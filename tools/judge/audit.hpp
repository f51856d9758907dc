// The single checks of `verify`. Each adds what it finds to the remarks.
#pragma once

#include "judge/verify.hpp"

namespace gavel {

// Of the tests themselves.
void audit_coverage(Engine& engine, const TestSet& tests, Remarks& remarks);
void audit_stray_files(const TestSet& tests, Remarks& remarks);
void audit_variety(const TestSet& tests, Remarks& remarks);
void audit_groups(const TestSet& tests, Remarks& remarks);

// Of the checker.
void audit_tolerance(const TestSet& tests, Remarks& remarks);
void audit_checker_program(Engine& engine, const TestSet& tests, Remarks& remarks);

// Of the jury's programs, by running them again.
void audit_repeatability(Engine& engine, const TestSet& tests, Remarks& remarks);
void audit_with_sanitizers(Engine& engine, const TestSet& tests, Remarks& remarks);

// Of the time limit. Returns one that parts the accepted solutions from the too slow, if any does.
std::optional<Duration> audit_timing(Engine& engine, const TestSet& tests,
                                     const std::vector<SolutionCheck>& solutions, Remarks& remarks);

}  // namespace gavel
