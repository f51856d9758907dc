#include <gtest/gtest.h>

#include "support/playground.hpp"

namespace gavel {
namespace {

// Runs the shell `script` with the checker as $0.
int exit_code_of(const Playground& folder, const std::string& script) {
  return Running({"/bin/sh", "-c", script, STANDALONE_CHECKER}, folder.root()).wait().exit_code;
}

TEST(StandaloneChecker, SpeaksTheKattisProtocolToFilesAndPipes) {
  const Playground folder;
  folder.write("ans", "1 2\n");
  folder.write("out", "2 1\n");
  fs::create_directory(folder.root() / "notes");
  EXPECT_EQ(exit_code_of(folder, R"("$0" in ans notes/ unordered_tokens < out)"), 42);
  EXPECT_EQ(exit_code_of(folder, R"(echo 1 2.01 | "$0" in ans notes/ absolute 0.1)"), 42);
  EXPECT_EQ(exit_code_of(folder, R"(cat out | "$0" in ans notes/ tokens)"), 43);
  EXPECT_EQ(folder.read("notes/judgemessage.txt"),
            "line 1: expected 1, got 2\nanswer: 1 2\noutput: 2 1\n");
}

TEST(StandaloneChecker, GivesNoVerdictWhenItCannotJudge) {
  const Playground folder;
  folder.write("ans", "1\n");
  EXPECT_EQ(exit_code_of(folder, R"("$0" in ans ./ nonsense < ans)"), 2);
  EXPECT_EQ(exit_code_of(folder, R"("$0" in missing ./ < ans)"), 2);
}

TEST(StandaloneChecker, SortsManyNumbersOnDiskOrGivesNoVerdict) {
  const Playground folder;
  std::string ones;
  for (int i = 0; i < 600'000; ++i) ones += "1 ";
  folder.write("ans", "2 " + ones);
  folder.write("out", ones + "2.01");
  folder.write("few", "1\n");
  const std::string rules = " unordered_tokens absolute 0.1 < out";
  EXPECT_EQ(exit_code_of(folder, R"("$0" in ans ./)" + rules), 42);
  EXPECT_EQ(exit_code_of(folder, R"("$0" in ans missing/)" + rules), 2);
  EXPECT_EQ(exit_code_of(folder, R"("$0" in few ./)" + rules), 43);
  EXPECT_EQ(folder.read("judgemessage.txt"), "got 524289 numbers or more, and the answer has 1\n");
}

TEST(StandaloneChecker, ComparesATokenLargerThanItsMemory) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "sanitizers cannot start under a limit on address space";
#endif
  const Playground folder;
  const std::string token(20 << 20, 'x');
  folder.write("ans", token + "\n");
  folder.write("out", " " + token);
  EXPECT_EQ(exit_code_of(folder, R"(ulimit -v 16000; "$0" in ans ./ tokens < out)"), 42);
  EXPECT_EQ(exit_code_of(folder, R"(ulimit -v 16000; "$0" in ans ./ unordered_lines < out)"), 42);
}

}  // namespace
}  // namespace gavel
