// Compares a program's output with the answer, by the built-in rules.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::checker {

struct Rules {
  enum class Unit { tokens, lines, exact };
  enum class Unordered { no, tokens, lines };

  Unit unit = Unit::tokens;
  Unordered unordered = Unordered::no;
  bool ignore_case = false;        // of ASCII letters
  bool same_spacing = false;       // with tokens: every run of white space must be identical too
  std::optional<double> absolute;  // when both are set, either suffices
  std::optional<double> relative;
};

struct Outcome {
  bool accepted = false;
  // "line 3: expected 7, got 8", then perhaps lines of context. It may not be UTF-8.
  std::string message;
};

// Throws std::invalid_argument, saying why, if the rules contradict each other.
void check_rules(const Rules& rules);

// Throws as check_rules does, or std::runtime_error if very many numbers need a temporary file to
// be sorted in and there is no room for one.
Outcome compare(std::string_view answer, std::string_view output, const Rules& rules);

// The same for two open files, from their start, in little memory whatever their size.
// A pipe is first copied to a temporary file. Throws std::runtime_error if one cannot be read.
Outcome compare_files(int answer_descriptor, int output_descriptor, const Rules& rules);

// The rules of the Kattis default validator with these flags. Throws std::invalid_argument.
Rules rules_from_kattis_flags(const std::vector<std::string>& flags);

// Flags that make the Kattis default validator judge exactly as `rules` do, if there are any.
std::optional<std::vector<std::string>> kattis_flags(const Rules& rules);

// Any rules as words and back, for cache keys and the arguments of an exported checker.
std::vector<std::string> to_words(const Rules& rules);
Rules rules_from_words(const std::vector<std::string>& words);

}  // namespace gavel::checker
