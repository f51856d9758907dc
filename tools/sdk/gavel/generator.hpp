// For generators: arguments, random numbers that are the same on every machine, and printing.
//
//   int main(int argc, char** argv) {  // run: numbers {n} {seed}
//     const gavel::Arguments args(argc, argv);
//     gavel::Random random(args.integer(2));
//     gavel::print_line(args.integer(1));
//     gavel::print_line(random.permutation(args.integer(1)));
//   }
#pragma once

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace gavel {

[[noreturn]] inline void stop_generator(const std::string& reason) {
  std::fprintf(stderr, "%s\n", reason.c_str());
  std::exit(2);
}

// The words after the generator's name in `run:`, counted from 1.
class Arguments {
 public:
  Arguments(int argc, char** argv) : count_(argc - 1), words_(argv) {}

  int count() const { return count_; }

  std::string word(int position) const {
    if (position < 1 || position > count_) {
      stop_generator("argument " + std::to_string(position) + " is missing; add it to run:");
    }
    return words_[position];
  }

  long long integer(int position) const {
    const std::string text = word(position);
    char* end = nullptr;
    errno = 0;
    const long long value = std::strtoll(text.c_str(), &end, 10);
    if (text.empty() || *end != '\0' || errno != 0) {
      stop_generator("argument " + std::to_string(position) + " must be an integer, not " + text);
    }
    return value;
  }

 private:
  int count_;
  char** words_;
};

// SplitMix64, from a stirred seed so that neighbouring seeds give unrelated numbers.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(stir(seed ^ 0x6761'7665'6C21'2121)) {}

  std::uint64_t bits() { return stir(state_ += 0x9E37'79B9'7F4A'7C15); }

  // Both ends are included.
  long long between(long long low, long long high) {
    if (low > high) {
      stop_generator("the range " + std::to_string(low) + ".." + std::to_string(high) +
                     " is empty");
    }
    const std::uint64_t size = static_cast<std::uint64_t>(high) - low + 1;
    std::uint64_t draw = bits();
    if (size == 0) return static_cast<long long>(draw);
    while (draw < -size % size) draw = bits();  // these few would favour small remainders
    return static_cast<long long>(low + draw % size);
  }

  double fraction() { return static_cast<double>(bits() >> 11) * 0x1p-53; }  // from 0, below 1
  bool chance(double probability) { return fraction() < probability; }

  template <typename List>
  typename List::value_type pick(const List& list) {
    if (list.size() == 0) stop_generator("there is nothing to pick from");
    return list.begin()[between(0, static_cast<long long>(list.size()) - 1)];
  }
  template <typename Value>
  Value pick(std::initializer_list<Value> list) {
    return pick<std::initializer_list<Value>>(list);
  }

  template <typename List>
  void shuffle(List& list) {
    for (std::size_t i = 1; i < list.size(); ++i) std::swap(list[i], list[between(0, i)]);
  }

  // The numbers 1..n in a random order.
  std::vector<int> permutation(int n) {
    std::vector<int> numbers(n);
    for (int i = 0; i < n; ++i) numbers[i] = i + 1;
    shuffle(numbers);
    return numbers;
  }

  std::string word(int length, const std::string& alphabet) {
    std::string letters(length, ' ');
    for (char& letter : letters) letter = pick(alphabet);
    return letters;
  }

 private:
  static std::uint64_t stir(std::uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58'476D'1CE4'E5B9;
    x = (x ^ x >> 27) * 0x94D0'49BB'1331'11EB;
    return x ^ x >> 31;
  }

  std::uint64_t state_;
};

namespace detail {

template <typename Value>
void add_field(std::string& line, const Value& value) {
  static_assert(!std::is_floating_point_v<Value>, "print reals with printf, choosing the decimals");
  if constexpr (std::is_same_v<Value, char> || std::is_convertible_v<Value, std::string>) {
    (line += ' ') += value;
  } else if constexpr (std::is_integral_v<Value>) {
    (line += ' ') += std::to_string(value);
  } else {
    for (const auto& element : value) add_field(line, element);
  }
}

}  // namespace detail

// Integers, words and lists of them on one line, with single spaces between.
template <typename... Values>
void print_line(const Values&... values) {
  std::string line;
  (detail::add_field(line, values), ...);
  std::puts(line.empty() ? "" : line.c_str() + 1);
}

}  // namespace gavel
