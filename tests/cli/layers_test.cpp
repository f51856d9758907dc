// The rules that keep the layers apart, which the compiler alone does not enforce.
#include <gmock/gmock.h>

#include <set>

#include "base/text.hpp"
#include "support/playground.hpp"

namespace gavel {
namespace {

std::vector<fs::path> layer_folders() {
  std::vector<fs::path> folders = list_folder(source_folder() / "tools");
  folders.push_back(source_folder() / "checker");
  return folders;
}

void add_linked_layers(const std::string& layer, std::set<std::string>& layers) {
  const fs::path list =
      source_folder() / (layer == "checker" ? "" : "tools") / layer / "CMakeLists.txt";
  if (!fs::exists(list) || !layers.insert(layer).second) return;
  const std::string text = replace_all(replace_all(read_file(list), "gavel_", " "), ")", " ");
  for (const std::string& word : split_command(replace_all(text, "'", ""))) {
    if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos)
      add_linked_layers(word, layers);
  }
}

TEST(Layers, IncludeOnlyWhatTheyLink) {
  for (const fs::path& folder : layer_folders()) {
    std::set<std::string> allowed;
    add_linked_layers(folder.filename(), allowed);
    for (const fs::path& file : list_files_below(folder)) {
      const std::string text = read_file(file);
      for (std::string_view line : split_lines(text)) {
        if (!line.starts_with("#include \"")) continue;
        line.remove_prefix(10);
        const std::string layer(line.substr(0, line.find('/')));
        const bool is_layer =
            layer == "checker" || fs::is_directory(source_folder() / "tools" / layer);
        EXPECT_TRUE(!is_layer || allowed.contains(layer)) << file << " includes " << line;
      }
    }
  }
}

// Two types of one name in one namespace link without complaint, and then share their destructors.
TEST(Layers, GiveEachTypeInAHeaderANameOfItsOwn) {
  std::map<std::string, fs::path> homes;
  for (const fs::path& folder : layer_folders()) {
    for (const fs::path& file : list_files_below(folder)) {
      if (file.extension() != ".hpp" || folder.filename() == "sdk") continue;
      const std::string text = read_file(file);
      std::string scope;
      for (const std::string_view line : split_lines(text)) {
        const auto words = split(line, ' ');
        if (words.size() < 3 || line.find('{') == std::string_view::npos) continue;
        if (words[0] == "namespace") scope = words[1];
        if (words[0] != "struct" && words[0] != "class" && words[0] != "enum") continue;
        const std::string name = scope + "::" + std::string(words[words[0] == "enum" ? 2 : 1]);
        const auto [home, fresh] = homes.emplace(name, file);
        EXPECT_TRUE(fresh) << name << " is in " << home->second << " and " << file;
      }
    }
  }
  EXPECT_GT(homes.size(), 100);
}

}  // namespace
}  // namespace gavel
