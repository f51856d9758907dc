#include "base/output_folder.hpp"

#include <gmock/gmock.h>

#include "support/playground.hpp"

namespace gavel {
namespace {

class OutputFolderTest : public testing::Test {
 protected:
  void write(const std::map<std::string, std::string>& texts) const {
    std::map<std::string, Data> files;
    for (const auto& [name, text] : texts) files[name] = Data::from_text(text);
    write_output_folder(ground_.root(), files);
  }

  Playground ground_;
};

TEST_F(OutputFolderTest, RemovesOnlyItsOwnUneditedFiles) {
  write({{"secret/a.in", "1"}, {"secret/b.in", "2"}, {"secret/c.in", "3"}});
  ground_.write("secret/mine.in", "mine");
  ground_.write("secret/b.in", "edited");
  write({{"secret/c.in", "4"}});
  EXPECT_FALSE(fs::exists(ground_.root() / "secret/a.in"));
  EXPECT_EQ(ground_.read("secret/b.in"), "edited");
  EXPECT_EQ(ground_.read("secret/c.in"), "4");
  EXPECT_EQ(ground_.read("secret/mine.in"), "mine");
}

TEST_F(OutputFolderTest, WritesNothingWhenAStrangersFileIsInTheWay) {
  ground_.write("b.in", "mine");
  EXPECT_THROW(write({{"a.in", "1"}, {"b.in", "2"}}), Error);
  EXPECT_FALSE(fs::exists(ground_.root() / "a.in"));
  EXPECT_EQ(ground_.read("b.in"), "mine");
}

TEST_F(OutputFolderTest, LeavesAManifestThatSha256sumChecks) {
  write({{"sample/가 1.in", "1"}});
  const auto check = [&] {
    return Running({"sha256sum", "--strict", "-c", manifest_name}, ground_.root()).wait();
  };
  EXPECT_EQ(check().exit_code, 0);
  ground_.write("sample/가 1.in", "2");
  EXPECT_EQ(check().exit_code, 1);
}

}  // namespace
}  // namespace gavel
