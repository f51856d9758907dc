// Prints a small Castle Defense input for a seed, as a hand-made stress test would.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int /*argc*/, char** argv) {
  std::mt19937 random(std::atoi(argv[1]));
  const auto between = [&](int low, int high) {
    return low + static_cast<int>(random() % (high - low + 1));
  };
  const int rows = between(3, 6);
  const int columns = between(3, 6);
  std::printf("%d %d %d\n", rows, columns, between(1, 10));
  for (int cell = 1; cell <= rows * columns; ++cell) {
    std::printf("%d%c", between(0, 1), cell % columns == 0 ? '\n' : ' ');
  }
}
