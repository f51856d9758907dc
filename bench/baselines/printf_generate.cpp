// Prints a count, then that many random integers in 1..10^9.
#include <cstdio>
#include <random>

int main() {
  constexpr int count = 10'000'000;
  std::mt19937 random(1);
  std::printf("%d\n", count);
  for (int i = 1; i <= count; ++i) {
    std::printf(i < count ? "%d " : "%d\n", static_cast<int>(random() % 1'000'000'000) + 1);
  }
}
