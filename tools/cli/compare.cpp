#include "checker/compare.hpp"

#include "base/installation.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "trial/jury.hpp"
#include "workspace/checker_settings.hpp"

namespace gavel {
namespace {

Descriptor open_compared(const std::string& file) {
  return open_for_reading(file == "-" ? "/dev/stdin" : file);
}

Ruling compare_by_rules(const std::string& answer, const std::string& output,
                        const checker::Rules& rules) {
  const Descriptor answer_file = open_compared(answer);
  const Descriptor output_file = open_compared(output);
  const checker::Outcome outcome =
      checker::compare_files(answer_file.get(), output_file.get(), rules);
  return {outcome.accepted ? Verdict::AC : Verdict::WA, outcome.message};
}

// There may be no workspace, so the program is built in the user's own cache.
Ruling compare_by_program(Context& context, const std::string& answer, const std::string& output,
                          const std::optional<std::string>& input, const JuryProgram& program) {
  const auto load = [](const std::string& file) {
    return Data::from_text(read_file(file == "-" ? "/dev/stdin" : file));
  };
  const Workspace own{user_cache_folder() / "compare"};
  fs::create_directories(own.root);
  Engine engine(own, context.engine_options());
  auto problem = std::make_shared<Problem>();
  problem->checker = program;
  problem->include_folders = {fs::current_path()};
  return check_output(engine, prepare_jury(engine, problem), input ? load(*input) : Data(),
                      load(answer), load(output));
}

Action declare_compare(Flags& flags) {
  const auto& answer = flags.argument("ANSWER", "The expected output");
  const auto& output = flags.argument("OUTPUT", "The output to check; - is standard input");
  const auto& setting =
      flags.text("--checker", "YAML", "As `checker:` in problem.yaml (default: tokens)");
  const auto& input = flags.text("--input", "FILE", "The test's input, for a checker program");
  return [&](Context& context) {
    const Checker checker =
        read_checker(YamlReader("--checker"), parse_yaml(setting.value_or("tokens"), "--checker"),
                     fs::current_path());
    const auto* rules = std::get_if<checker::Rules>(&checker);
    const Ruling ruling = rules != nullptr ? compare_by_rules(answer, output, *rules)
                                           : compare_by_program(context, answer, output, input,
                                                                std::get<JuryProgram>(checker));
    if (context.json()) {
      context.print_json({{"verdict", to_string(ruling.verdict)}, {"message", ruling.message}});
    } else {
      context.print(context.paint().verdict(ruling.verdict) + "\n" +
                    indent(terminal_safe(ruling.message), "  "));
    }
    if (ruling.verdict == Verdict::JE) return Exit::broken;
    return ruling.verdict == Verdict::AC ? Exit::fine : Exit::failed;
  };
}

const Registration compare_command(Topic::judge, "compare",
                                   "Compare an output with an answer, with no workspace",
                                   "gavel compare 1.ans mine.out --checker \"{tolerance: 1e-6}\"",
                                   declare_compare);

}  // namespace
}  // namespace gavel
