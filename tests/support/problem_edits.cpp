#include "support/problem_edits.hpp"

#include "base/text.hpp"

namespace gavel {

void edit_file(const Playground& ground, const fs::path& file, std::string_view from,
               std::string_view to) {
  const std::string text = ground.read(file);
  if (text.find(from) == std::string::npos)
    throw Error("this file lacks " + std::string(from), {file});
  ground.write(file, replace_all(text, from, to));
}

void append_to_file(const Playground& ground, const fs::path& file, std::string_view text) {
  ground.write(file, ground.read(file).append(text));
}

std::map<std::string, std::string> built_tests(const Playground& ground,
                                               std::vector<std::string> flags,
                                               const Environment& environment) {
  flags.insert(flags.begin(), {"build", "--json"});
  const Outcome outcome = ground.gavel(flags, environment);
  if (outcome.exit_code != 0) throw Error(outcome.err);
  const nlohmann::json result = outcome.json();
  std::map<std::string, std::string> tests;
  for (const auto& test : result["problems"][0]["tests"]) {
    tests[test["name"]] = read_file(test["input"].get<std::string>()) + "=> " +
                          read_file(test["answer"].get<std::string>());
  }
  return tests;
}

}  // namespace gavel
