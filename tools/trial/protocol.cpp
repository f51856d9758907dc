#include "trial/protocol.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace gavel {
namespace {

constexpr const char* judge_message_file = "feedback/judgemessage.txt";
constexpr const char* team_message_file = "feedback/teammessage.txt";
constexpr const char* judge_error_file = "feedback/judgeerror.txt";
constexpr const char* output_file = "output";

// The argument by which a program finds `data`. A large file is shown where it is, not copied.
std::string provide(RunRequest& request, const std::string& name, const Data& data) {
  if (data.path().is_absolute() && data.size() > megabytes(1)) {
    request.readable.push_back(data.path());
    return data.path();
  }
  request.files[name] = data;
  return name;
}

RunRequest kattis_request(const Program& program, const JuryProgram& settings,
                          const RunLimits& limits, const Data& input, const Data& answer) {
  RunRequest request = make_request(program, {}, {}, limits);
  request.argv.push_back(provide(request, "input", input));
  request.argv.push_back(provide(request, "answer", answer));
  request.argv.emplace_back("feedback/");
  request.argv.insert(request.argv.end(), settings.args.begin(), settings.args.end());
  request.files["feedback/"] = {};
  request.collect = {judge_message_file, team_message_file, judge_error_file};
  return request;
}

std::string jury_message(const RunResult& result) {
  for (const char* file : {judge_message_file, judge_error_file, team_message_file}) {
    const auto found = result.collected.find(file);
    if (found == result.collected.end()) continue;
    const std::string_view text = trim(found->second.text());
    if (!text.empty()) return std::string(trim(head_of(text, 20, 2000)));
  }
  return std::string(trim(tail_of(result.errors, 20, 2000)));
}

// testlib's _pc(n) exits with plain n, so only its message tells it from a verdict. The first line
// that states an outcome decides, since later ones may quote the contestant.
bool gives_partial_score(std::string_view errors) {
  for (const std::string_view line : split_lines(errors)) {
    if (line.starts_with("partially correct (") || line.starts_with("points ")) return true;
    for (const char* outcome : {"ok ", "wrong answer ", "wrong output format ", "FAIL "}) {
      if (line.starts_with(outcome)) return false;
    }
  }
  return false;
}

Verdict verdict_of_code(Protocol protocol, int code) {
  if (code == accepting_code(protocol)) return Verdict::AC;
  const bool rejects =
      protocol == Protocol::kattis ? code == 43 : code == 1 || code == 2 || code == 4 || code == 8;
  return rejects ? Verdict::WA : Verdict::JE;
}

std::string describe_fault(const Program& program, Protocol protocol, const RunResult& result) {
  if (died_of_exception(program, result)) return "crashed";
  if (result.ending != Ending::exited) return describe_ending(result);
  if (protocol == Protocol::kattis) {
    return describe_ending(result) + ", but must exit with 42 to accept or 43 to reject" +
           (result.code <= 2 ? " (or be declared with `protocol: testlib`)" : "");
  }
  if (gives_partial_score(result.errors))
    return "gave a partial score, which gavel does not support";
  if (result.code == 3) return "reported a fault on the jury's side";
  return describe_ending(result) + ", but must exit with 0 to accept, or 1 or 2 to reject";
}

}  // namespace

Protocol protocol_of(const JuryProgram& settings, const Program& program) {
  if (settings.protocol != Protocol::detect) return settings.protocol;
  return program.includes_testlib ? Protocol::testlib : Protocol::kattis;
}

int accepting_code(Protocol protocol) {
  return protocol == Protocol::kattis ? 42 : 0;
}

RunRequest checker_request(const Program& program, const JuryProgram& settings,
                           const RunLimits& limits, const Data& input, const Data& answer,
                           const Data& output) {
  if (protocol_of(settings, program) == Protocol::kattis) {
    RunRequest request = kattis_request(program, settings, limits, input, answer);
    request.input = output;
    return request;
  }
  RunRequest request = make_request(program, settings.args, {}, limits);
  request.argv.push_back(provide(request, "input", input));
  request.argv.push_back(provide(request, output_file, output));
  request.argv.push_back(provide(request, "answer", answer));
  return request;
}

RunRequest interactor_request(const Program& program, const JuryProgram& settings,
                              const RunLimits& limits, const Data& input, const Data& answer) {
  if (protocol_of(settings, program) == Protocol::kattis) {
    return kattis_request(program, settings, limits, input, answer);
  }
  RunRequest request = make_request(program, {}, {}, limits);
  request.argv.push_back(provide(request, "input", input));
  request.argv.emplace_back(output_file);
  request.argv.push_back(provide(request, "answer", answer));
  request.argv.insert(request.argv.end(), settings.args.begin(), settings.args.end());
  request.collect = {output_file};
  return request;
}

Data interactor_output(const RunResult& result) {
  const auto found = result.collected.find(output_file);
  return found == result.collected.end() ? Data() : found->second;
}

Ruling read_ruling(std::string_view role, const Program& program, Protocol protocol,
                   const RunResult& result) {
  const bool sound = result.ending == Ending::exited && !died_of_exception(program, result) &&
                     !(protocol == Protocol::testlib && gives_partial_score(result.errors));
  const Verdict verdict = sound ? verdict_of_code(protocol, result.code) : Verdict::JE;
  std::string message = jury_message(result);
  if (verdict == Verdict::JE) {
    const std::string errors(trim(tail_of(result.errors, 20, 2000)));
    if (errors != message && !errors.empty()) message += "\n" + errors;
    message = fmt::format("the {} {} {}{}{}", role, program.name,
                          describe_fault(program, protocol, result), message.empty() ? "" : "\n",
                          message);
  } else if (verdict == Verdict::WA && message.empty()) {
    message = fmt::format("the {} rejected the output", role);
  }
  return {verdict, message};
}

}  // namespace gavel
