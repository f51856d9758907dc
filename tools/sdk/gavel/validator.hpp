// For validators: reads the input, remembers where each value was, and ends by the Kattis protocol.
//
//   int main() {
//     gavel::Validator input;
//     const long long n = input.integer();
//     input.require(is_prime(n), "n must be a prime");
//     input.accept();
//   }
#pragma once

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace gavel {

class Validator {
 public:
  // `any` skips white space before each value, which is right when `input:` has checked the form.
  // With `exact` the validator reads every space() and newline() itself, up to the very end.
  enum class Spacing { any, exact };

  struct Place {
    long long line = 1;
    long long column = 1;
  };

  explicit Validator(Spacing spacing = Spacing::any) : spacing_(spacing) {}

  std::string word() {
    if (at_end()) reject_here("a value");
    last_ = here_;
    std::string text;
    while (next_ != EOF && !is_space(next_)) text += take();
    if (text.empty()) reject_here("a value");
    return text;
  }

  // With no `+`, leading zero or `-0`.
  long long integer(long long low = LLONG_MIN, long long high = LLONG_MAX,
                    const std::string& name = "the value") {
    const std::string text = word();
    const long long value = std::strtoll(text.c_str(), nullptr, 10);
    if (std::to_string(value) != text) reject("expected an integer, found " + text.substr(0, 40));
    if (value < low || value > high) {
      reject(name + " is " + text + ", but must be in " + std::to_string(low) + ".." +
             std::to_string(high));
    }
    return value;
  }

  void space() { expect(' ', "a space"); }
  void newline() { expect('\n', "the end of the line"); }

  bool at_end() {
    while (spacing_ == Spacing::any && is_space(next_)) take();
    return next_ == EOF;
  }

  // Where the last value began.
  Place place() const { return last_; }

  void require(bool holds, const std::string& rule) const {
    if (!holds) reject(rule);
  }

  [[noreturn]] void reject(const std::string& rule) const { reject(last_, rule); }

  [[noreturn]] static void reject(Place place, const std::string& rule) {
    std::fprintf(stderr, "%lld:%lld: %s\n", place.line, place.column, rule.c_str());
    std::exit(43);
  }

  [[noreturn]] void accept() {
    if (spacing_ == Spacing::exact && !at_end()) reject_here("the end of the file");
    std::exit(42);
  }

 private:
  static bool is_space(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

  char take() {
    const char c = static_cast<char>(next_);
    here_ = c == '\n' ? Place{here_.line + 1, 1} : Place{here_.line, here_.column + 1};
    next_ = getchar_unlocked();
    return c;
  }

  void expect(char wanted, const char* name) {
    if (next_ != wanted) reject_here(name);
    take();
  }

  [[noreturn]] void reject_here(const std::string& expected) const {
    const char* found = next_ == EOF      ? "the end of the file"
                        : next_ == '\n'   ? "the end of the line"
                        : next_ == ' '    ? "a space"
                        : is_space(next_) ? "other white space"
                                          : "more text";
    reject(here_, "expected " + expected + ", found " + found);
  }

  Spacing spacing_;
  Place here_;
  Place last_;
  int next_ = getchar_unlocked();
};

}  // namespace gavel
