// Checks that the time limit leaves a margin on both sides.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "judge/audit.hpp"

namespace gavel {
namespace {

// An accepted solution should need at most half the limit, and a slow one at least half as much
// again.
constexpr double accepted_margin = 2;
constexpr double slow_margin = 1.5;

// The problem's limit, in seconds, under which this solution's language gets `seconds`.
double limit_granting(Engine& engine, const Problem& problem, const Solution& solution,
                      double seconds) {
  const Language language = compile_jury_program(engine, problem, solution.path).language;
  const auto granted = [&](int limit) {
    Limits limits = problem.limits;
    limits.time = std::chrono::seconds(limit);
    return in_seconds(submission_limits(limits, language).cpu);
  };
  return (seconds - granted(0)) / (granted(1) - granted(0));
}

const TestResult& slowest_test(const Judgement& judgement) {
  return *std::max_element(
      judgement.tests.begin(), judgement.tests.end(),
      [](const TestResult& left, const TestResult& right) { return left.cpu < right.cpu; });
}

// The shortest round limit between the two, preferring the customary second to anything less.
std::optional<Duration> round_limit_between(double low, double high) {
  constexpr std::array<double, 22> round_limits = {
      1, 0.5, 0.3, 0.2, 0.1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 60, 120, 300, 600};
  for (const double limit : round_limits) {
    if (limit >= low && limit <= high) return Duration(std::llround(limit * 1e6));
  }
  return std::nullopt;
}

}  // namespace

std::optional<Duration> audit_timing(Engine& engine, const TestSet& tests,
                                     const std::vector<SolutionCheck>& solutions,
                                     Remarks& remarks) {
  const Problem& problem = *tests.problem;
  std::optional<double> low;
  double high = HUGE_VAL;
  std::vector<std::string> tight;
  for (const SolutionCheck& check : solutions) {
    const Solution& solution = *check.solution;
    const double limit = in_seconds(check.judgement.time_limit);
    if (solution.verdicts == std::vector{Verdict::AC} && check.verdict == Verdict::AC) {
      const TestResult& test = slowest_test(check.judgement);
      low = std::max(low.value_or(0), limit_granting(engine, problem, solution,
                                                     in_seconds(test.cpu) * accepted_margin));
      if (in_seconds(test.cpu) * accepted_margin <= limit) continue;
      tight.push_back(fmt::format("{} takes {} of its {} on {}, so a slower machine may reject it",
                                  solution.name, to_string(test.cpu),
                                  to_string(check.judgement.time_limit), test.name));
    } else if (solution.verdicts == std::vector{Verdict::TLE}) {
      if (check.verdict == Verdict::CE) continue;
      // Under a longer limit we see how slow it really is.
      const auto longer = Duration(
          std::llround(1e6 * limit_granting(engine, problem, solution, limit * slow_margin)));
      const Judgement again = check.verdict != Verdict::TLE
                                  ? check.judgement
                                  : judge(engine, tests, {solution.path},
                                          {.all = check.judgement.verdict != Verdict::TLE,
                                           .jury = true,
                                           .time_limit = longer});
      const bool still_too_slow =
          std::any_of(again.tests.begin(), again.tests.end(),
                      [](const TestResult& test) { return test.verdict == Verdict::TLE; });
      const double seconds = still_too_slow ? limit * slow_margin : in_seconds(again.slowest());
      high =
          std::min(high, limit_granting(engine, problem, solution, seconds / slow_margin) + 1e-6);
      if (still_too_slow || check.verdict != Verdict::TLE) continue;
      tight.push_back(fmt::format(
          "{} needs only {} against a limit of {}, so a faster machine may accept it",
          solution.name, to_string(again.slowest()), to_string(check.judgement.time_limit)));
    }
  }
  const auto suggestion = low ? round_limit_between(*low, high) : std::nullopt;
  for (std::string& message : tight) {
    remarks.warnings.push_back(
        {std::move(message),
         suggestion ? "set the time limit to " + to_string(*suggestion)
                    : "make the tests larger, so that fast and slow solutions lie further apart"});
  }
  return suggestion;
}

}  // namespace gavel
