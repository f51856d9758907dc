// The examples of docs/sdk.md, compiled as C++17 and run by their protocols.
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "support/playground.hpp"

namespace gavel {
namespace {

using testing::HasSubstr;

std::string documented_example(const std::string& section) {
  const std::string page = read_file(source_folder() / "docs/sdk.md");
  const std::size_t start = page.find("```cpp\n", page.find("## " + section)) + 7;
  return page.substr(start, page.find("```", start) - start);
}

class JuryExample {
 public:
  explicit JuryExample(const std::string& source) {
    folder_.write("jury.cpp", source);
    const Outcome compiled =
        shell("g++ -std=c++17 -Wall -Wextra -Wshadow -Werror jury.cpp -o jury -I" +
              shell_quote((source_folder() / "tools/sdk").string()));
    EXPECT_EQ(compiled.exit_code, 0) << compiled;
  }

  Outcome shell(const std::string& script) const {
    return Running({"/bin/sh", "-c", script}, folder_.root()).wait();
  }

  // The exit code, and what the program said.
  std::string validate(const std::string& input) const {
    folder_.write("in", input);
    const Outcome outcome = shell("./jury < in");
    return std::string(trim(std::to_string(outcome.exit_code) + " " + outcome.err));
  }

  std::string check(const std::string& input, const std::string& output) const {
    folder_.write("in", input);
    folder_.write("out", output);
    folder_.write("judgemessage.txt", "");
    const int code = shell("./jury in in ./ < out").exit_code;
    return std::string(trim(std::to_string(code) + " " + folder_.read("judgemessage.txt")));
  }

 private:
  Playground folder_;
};

TEST(SdkGenerator, PrintsStrictLinesAndExplainsBadArguments) {
  const JuryExample generator(documented_example("Generators"));
  EXPECT_THAT(generator.shell("./jury 3 7").out, testing::MatchesRegex("3\n[1-3] [1-3] [1-3]\n"));
  EXPECT_EQ(generator.shell("./jury 0 7").out, "0\n\n");
  EXPECT_NE(generator.shell("./jury 20 1").out, generator.shell("./jury 20 2").out);
  EXPECT_THAT(generator.shell("./jury 3").err, HasSubstr("argument 2 is missing"));
  EXPECT_EQ(generator.shell("./jury 3x 1").exit_code, 2);
}

TEST(SdkValidator, RejectsAtTheLineAndColumnOfTheValue) {
  const JuryExample validator(documented_example("Validators"));
  EXPECT_EQ(validator.validate("8 and more\n"), "42");
  EXPECT_EQ(validator.validate("\n  6\n"), "43 2:3: n must be a power of two");
  EXPECT_EQ(validator.validate("08\n"), "43 1:1: expected an integer, found 08");
  EXPECT_THAT(validator.validate("9223372036854775808"), HasSubstr("expected an integer"));
  EXPECT_EQ(validator.validate(""), "43 1:1: expected a value, found the end of the file");
}

TEST(SdkValidator, CanDemandExactSpacing) {
  const JuryExample validator(R"(#include <gavel/validator.hpp>
    int main() {
      gavel::Validator input(gavel::Validator::Spacing::exact);
      input.integer(1, 9, "a"); input.space(); input.word(); input.newline(); input.accept();
    })");
  EXPECT_EQ(validator.validate("1 x\n"), "42");
  EXPECT_EQ(validator.validate("10 x\n"), "43 1:1: a is 10, but must be in 1..9");
  EXPECT_EQ(validator.validate("1  x\n"), "43 1:3: expected a value, found a space");
  EXPECT_THAT(validator.validate("1 x\r\n"), HasSubstr("43 1:4: expected the end of the line"));
  EXPECT_THAT(validator.validate("1 x\n\n"), HasSubstr("43 2:1: expected the end of the file"));
}

TEST(SdkChecker, BlamesTheSubmissionForItsOutputAndTheJuryForTheInput) {
  const JuryExample checker(documented_example("Checkers"));
  EXPECT_EQ(checker.check("15", " 5\r\n"), "42");
  EXPECT_EQ(checker.check("15", "4"), "43 4 does not divide 15");
  EXPECT_EQ(checker.check("15", "\n0"), "43 line 2: expected the divisor in 2..14, got 0");
  EXPECT_EQ(checker.check("15", ""), "43 line 1: expected the divisor, got the end of the output");
  EXPECT_EQ(checker.check("15", "5 3"), "43 line 1: expected the end of the output, got 3");
  EXPECT_THAT(checker.check("15", std::string("5\0x", 3)), testing::StartsWith("43"));
  EXPECT_EQ(checker.check("x", "5"), "3 in: line 1: expected a number as an integer, got x");
  EXPECT_EQ(checker.shell("./jury").exit_code, 3);
}

TEST(SdkChecker, ReadsOnlyDecimalsAsReals) {
  const JuryExample checker(R"(#include <gavel/checker.hpp>
    int main(int argc, char** argv) {
      gavel::Checker jury(argc, argv);
      if (jury.output.real(0, 100) > jury.answer.real()) jury.fail("better than ", 2.5);
      jury.accept();
    })");
  EXPECT_EQ(checker.check("2.5", "25e-1"), "42");
  EXPECT_EQ(checker.check("2.5", "3"), "3 better than 2.5");
  for (const char* word : {"nan", "inf", "0x1", "1e999", "-", "1e", "-1"}) {
    EXPECT_THAT(checker.check("2.5", word), testing::StartsWith("43")) << word;
  }
}

TEST(SdkInteractor, FlushesEachLineAndOutlivesASubmissionThatHasGone) {
  const JuryExample interactor(documented_example("Interactors"));
  const std::string with_submission =
      "echo 21 > in; rm -f down; mkfifo down; { SUBMISSION; } < down | ./jury in in ./ > down";
  const auto verdict = [&](const char* script) {
    return interactor.shell(replace_all(with_submission, "SUBMISSION", script)).exit_code;
  };
  EXPECT_EQ(verdict("read n; echo $((2 * n))"), 42);
  EXPECT_EQ(verdict("read n; echo $n"), 43);
  EXPECT_EQ(verdict("true"), 43);
}

}  // namespace
}  // namespace gavel
