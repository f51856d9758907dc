#include "trial/trial.hpp"

#include <fmt/format.h>

#include <csignal>

#include "base/text.hpp"
#include "trial/protocol.hpp"

namespace gavel {
namespace {

// How long an interactor may go on after the solution's own time is up.
constexpr Duration interactor_grace = std::chrono::seconds(10);

struct Setting {
  const Jury& jury;
  const Program& program;
  const Data& input;
  const Data& answer;
  const TrialOptions& options;
  RunLimits limits;
};

// One run of the solution, and what the interactor made of it if there is one.
struct Attempt {
  RunResult run;
  std::optional<Ruling> ruling;
  bool interactor_ended_first = false;
  std::optional<Data> interactor_output;  // of a testlib interactor
  std::string transcript;
};

JuryProgram interactor_settings(const Jury& jury, const Case* origin) {
  JuryProgram settings = *jury.problem->interactor;
  if (origin != nullptr) {
    settings.args.insert(settings.args.end(), origin->interactor_args.begin(),
                         origin->interactor_args.end());
  }
  return settings;
}

Attempt hold_dialogue(Engine& engine, const Setting& setting, const RunRequest& request,
                      bool alone) {
  const JuryProgram settings = interactor_settings(setting.jury, setting.options.origin);
  const Program& interactor = setting.jury.programs.at(settings.path);
  const Protocol protocol = protocol_of(settings, interactor);
  // It outlasts the solution, so that a deadlock is the solution's TLE and not the jury's fault.
  RunLimits limits = jury_limits(setting.jury.problem->limits, interactor.language);
  limits.cpu = limits.wall = setting.limits.wall + interactor_grace;
  RunRequest other =
      interactor_request(interactor, settings, limits, setting.input, setting.answer);
  other.low_priority = request.low_priority;

  Dialogue dialogue = engine.sandbox.converse(
      request, other,
      {.transcript = setting.options.transcript, .accepting_codes = {accepting_code(protocol)}},
      alone);
  interpret_result(setting.program, dialogue.solution);
  interpret_result(interactor, dialogue.interactor);
  Attempt attempt{.run = std::move(dialogue.solution),
                  .ruling = read_ruling("interactor", interactor, protocol, dialogue.interactor),
                  .interactor_ended_first = dialogue.interactor_ended_first,
                  .transcript = std::move(dialogue.transcript)};
  if (protocol == Protocol::testlib)
    attempt.interactor_output = interactor_output(dialogue.interactor);
  return attempt;
}

Attempt make_attempt(Engine& engine, const Setting& setting, Start start) {
  const bool interactive = setting.jury.problem->interactor.has_value();
  RunRequest request =
      make_request(setting.program, {}, interactive ? Data() : setting.input, setting.limits);
  request.low_priority = setting.options.low_priority && start != Start::alone;
  if (interactive) return hold_dialogue(engine, setting, request, start == Start::alone);
  return {.run = run_program(engine, setting.program, request, start)};
}

bool out_of_time(const RunResult& run) {
  return run.ending == Ending::cpu_limit || run.ending == Ending::wall_limit;
}

// It was computing, not waiting, when the clock ran out: other processes may have held the cores.
bool looks_starved(const RunResult& run, const RunLimits& limits) {
  return run.ending == Ending::wall_limit && run.cpu * 10 >= limits.cpu;
}

bool rejected_first(const Attempt& attempt) {
  return attempt.ruling && attempt.ruling->verdict == Verdict::WA && attempt.interactor_ended_first;
}

// Other work can only slow a run down, so only running out of time is ever in doubt.
Attempt settled_attempt(Engine& engine, const Setting& setting) {
  Attempt attempt =
      make_attempt(engine, setting, setting.options.warm ? Start::warm : Start::ordinary);
  const RunResult& run = attempt.run;
  const bool doubtful = out_of_time(run) && !rejected_first(attempt) &&
                        (run.crowded || looks_starved(run, setting.limits));
  if (doubtful && setting.options.confirm) return make_attempt(engine, setting, Start::alone);
  return attempt;
}

Ruling rule_on_ending(const RunResult& run, const RunLimits& limits, bool interactive) {
  switch (run.ending) {
    case Ending::cpu_limit:
      return {Verdict::TLE, "went past the time limit of " + to_string(limits.cpu)};
    case Ending::wall_limit:
      return {Verdict::TLE,
              fmt::format("was still running after {}, having computed for {} ms{}",
                          to_string(limits.wall), whole_milliseconds(run.cpu),
                          interactive ? "; does it flush its output before it reads?" : "")};
    case Ending::memory_limit:
      return {Verdict::MLE, "went past the memory limit of " + to_string(limits.memory)};
    case Ending::output_limit:
      return {Verdict::OLE, "went past the output limit of " + to_string(limits.output)};
    default:
      return {Verdict::RE, describe_ending(run)};
  }
}

// All that can be said without the checker, in order of precedence.
Ruling rule_on_attempt(const Attempt& attempt, const RunLimits& limits) {
  if (attempt.ruling && (attempt.ruling->verdict == Verdict::JE || rejected_first(attempt))) {
    return *attempt.ruling;
  }
  if (!attempt.run.succeeded())
    return rule_on_ending(attempt.run, limits, attempt.ruling.has_value());
  return attempt.ruling.value_or(Ruling{Verdict::AC, {}});
}

// What the checker must still look at, if anything.
const Data* output_to_check(const Setting& setting, const Attempt& attempt) {
  if (!attempt.ruling) return &attempt.run.output;
  const bool has_program = std::holds_alternative<JuryProgram>(
      checker_for(*setting.jury.problem, setting.options.origin));
  return has_program && attempt.interactor_output ? &*attempt.interactor_output : nullptr;
}

bool is_reusable(const Setting& setting, const Attempt& attempt, Verdict verdict) {
  const RunResult& run = attempt.run;
  const RunLimits& limits = setting.limits;
  if (verdict == Verdict::JE || setting.options.warm || !setting.program.cacheable) return false;
  if (verdict == Verdict::TLE) return !run.crowded && !looks_starved(run, limits);
  const bool killed_from_outside =
      verdict == Verdict::RE && run.ending == Ending::signalled &&
      (run.code == SIGKILL || run.code == SIGTERM || run.code == SIGINT || run.code == SIGHUP);
  return !killed_from_outside && run.cpu * 10 < limits.cpu * 7 && run.wall * 10 < limits.wall * 7;
}

RunLimits trial_limits(const Jury& jury, const Program& program, const TrialOptions& options) {
  return options.limits ? *options.limits
                        : submission_limits(jury.problem->limits, program.language);
}

void add_jury_program(Hasher& hasher, const Jury& jury, const JuryProgram& settings) {
  const Program& program = jury.programs.at(settings.path);
  hasher.add(program.fingerprint).add(static_cast<int>(protocol_of(settings, program)));
  hasher.add(std::ssize(settings.args));
  for (const std::string& arg : settings.args) hasher.add(arg);
}

}  // namespace

Trial run_trial(Engine& engine, const Jury& jury, const Program& program, const Data& input,
                const Data& answer, const TrialOptions& options) {
  const Setting setting{jury,   program, input,
                        answer, options, trial_limits(jury, program, options)};
  Attempt attempt = settled_attempt(engine, setting);
  Ruling ruling = rule_on_attempt(attempt, setting.limits);
  const Data* output = output_to_check(setting, attempt);
  if (ruling.verdict == Verdict::AC && output != nullptr) {
    ruling = check_output(engine, jury, input, answer, *output, options.origin);
  }
  const bool reusable = is_reusable(setting, attempt, ruling.verdict);
  return {.verdict = ruling.verdict,
          .cpu = attempt.run.cpu,
          .wall = attempt.run.wall,
          .memory = attempt.run.memory,
          .message = std::move(ruling.message),
          .output = output != nullptr ? *output : attempt.run.output,
          .errors = std::move(attempt.run.errors),
          .transcript = ruling.verdict == Verdict::AC ? "" : std::move(attempt.transcript),
          .reusable = reusable};
}

Hash trial_fingerprint(const Jury& jury, const Program& program, const TrialOptions& options) {
  const RunLimits limits = trial_limits(jury, program, options);
  Hasher hasher;
  hasher.add("trial 1").add(limits.cpu.count()).add(limits.wall.count());
  hasher.add(static_cast<std::int64_t>(limits.memory.count));
  hasher.add(static_cast<std::int64_t>(limits.output.count)).add(limits.address_backstop);
  const Checker& checker = checker_for(*jury.problem, options.origin);
  if (const auto* rules = std::get_if<checker::Rules>(&checker)) {
    hasher.add(join(checker::to_words(*rules), " "));
  } else {
    add_jury_program(hasher, jury, std::get<JuryProgram>(checker));
  }
  if (jury.problem->interactor) {
    add_jury_program(hasher.add("interactor"), jury, interactor_settings(jury, options.origin));
  }
  return hasher.finish();
}

Answer write_answer(Engine& engine, const Jury& jury, const Program& reference, const Data& input,
                    const TrialOptions& options) {
  const Data no_answer;
  const RunLimits limits =
      options.limits ? *options.limits : jury_limits(jury.problem->limits, reference.language);
  const Setting setting{jury, reference, input, no_answer, options, limits};
  const Attempt attempt =
      make_attempt(engine, setting, options.warm ? Start::warm : Start::ordinary);
  const Ruling ruling = rule_on_attempt(attempt, limits);
  if (ruling.verdict == Verdict::AC) {
    return {.data =
                attempt.ruling ? attempt.interactor_output.value_or(Data()) : attempt.run.output};
  }
  std::string failure = ruling.message;
  if (ruling.verdict == Verdict::WA) failure = "was rejected by the interactor: " + failure;
  if (ruling.verdict == Verdict::JE) failure = "could not be judged: " + failure;
  for (const std::string* more : {&attempt.run.errors, &attempt.transcript}) {
    if (!trim(*more).empty()) failure += "\n" + std::string(trim(tail_of(*more, 12, 2000)));
  }
  return {.failure = failure};
}

}  // namespace gavel
